package dialect

import (
	"strings"

	"github.com/hclplay/hclplay/evaluator/internal/provider/simulated"
)

var azure = simulated.Dialect{
	Setting: func(name string, _ func(string) string) string {
		return map[string]string{
			"subscription_id": "11111111-1111-4111-a111-111111111111",
			"tenant_id":       "22222222-2222-4222-a222-222222222222",
			"location":        "westeurope",
		}[name]
	},
	// Azure answers with ids in a case of its own.
	Same: func(a, b string) bool { return strings.HasPrefix(a, "/subscriptions/") && strings.EqualFold(a, b) },
	Patterns: map[string]string{
		"{group}":   "/subscriptions/{subscription_id}/resourceGroups/{resource_group_name}/providers/Microsoft.$",
		"{network}": "{group Network}/$/{name}",

		"*": "id={group Resources}/{kind}/{name}; location={location}; _tenant_id={tenant_id}; subscription_id={subscription_id}",

		"data.azurerm_client_config":     "id={base64 30}",
		"azurerm_subscription":           "id=/subscriptions/{subscription_id}; state=Enabled",
		"azurerm_resource_group":         "id=/subscriptions/{subscription_id}/resourceGroups/{name}",
		"azurerm_virtual_network":        "id={network virtualNetworks}",
		"azurerm_subnet":                 "id={group Network}/virtualNetworks/{virtual_network_name}/subnets/{name}",
		"azurerm_network_interface":      "id={network networkInterfaces}; ip_configuration.private_ip_address={private_ip_address}",
		"azurerm_network_security_group": "id={network networkSecurityGroups}",
		"azurerm_network_security_rule":  "id={group Network}/networkSecurityGroups/{network_security_group_name}/securityRules/{name}",
		"azurerm_public_ip":              "id={network publicIPAddresses}; ip_address=203.0.113.{octet}",
		"azurerm_route_table":            "id={network routeTables}",
		"azurerm_nat_gateway":            "id={network natGateways}",
		"azurerm_lb":                     "id={network loadBalancers}",
		"azurerm_private_dns_zone":       "id={network privateDnsZones}",
		"azurerm_private_endpoint":       "id={network privateEndpoints}",

		"azurerm_subnet_network_security_group_association": "id={subnet_id}",
		"azurerm_subnet_route_table_association":            "id={subnet_id}",

		"azurerm_linux_virtual_machine":   "id={group Compute}/virtualMachines/{name}",
		"azurerm_windows_virtual_machine": "id={group Compute}/virtualMachines/{name}",
		"azurerm_managed_disk":            "id={group Compute}/disks/{name}",
		"azurerm_kubernetes_cluster":      "id={group ContainerService}/managedClusters/{name}; kubernetes_version=1.33",
		"azurerm_container_registry":      "id={group ContainerRegistry}/registries/{name}; login_server={name}.azurecr.io",
		"azurerm_storage_account":         "id={group Storage}/storageAccounts/{name}; primary_blob_endpoint=https://{name}.blob.core.windows.net/",
		"azurerm_key_vault":               "id={group KeyVault}/vaults/{name}; vault_uri=https://{name}.vault.azure.net/",
		"azurerm_user_assigned_identity":  "id={group ManagedIdentity}/userAssignedIdentities/{name}",
		"azurerm_log_analytics_workspace": "id={group OperationalInsights}/workspaces/{name}; workspace_id={uuid}",
		"azurerm_role_assignment":         "id={scope}/providers/Microsoft.Authorization/roleAssignments/{name}; name={uuid}",
	},
}
