// The lesson that `new` makes. It has each section of lesson.md, and a wrong answer.

const code = (count: string) => `-- main.tf --
variable "backups" {
  type    = bool
  default = false
}

resource "terraform_data" "vault" {
  count = ${count}
  input = "nightly"
}
`;

const check = (name: string, backups: boolean, message: string) => `run "${name}" {
  command = plan

  variables {
    backups = ${backups}
  }

  assert {
    condition     = length(terraform_data.vault) == ${Number(backups)}
    error_message = "${message}"
  }
}
`;

const prose = (title: string) => `# ${title}

This code has [a switch](<select:variable "backups">) for backups, and a vault to keep them in.

## Predict

Backups are off. How many vaults does the plan create?

- [ ] None
- [x] One

Nothing reads the switch: [the count](<select:count = 1>) is always one.

## Task

Make the vault exist only when \`var.backups\` is true.

## Hints

1. A resource whose \`count\` is 0 does not exist.
2. A conditional chooses between two values: \`CONDITION ? 1 : 0\`.

## Afterwards

With \`count\`, the vault is a list of one or none. [\`one\`](function:one) reads from such a list.
`;

export const templateOf = (title: string): Record<string, string> => ({
  "lesson.md": prose(title),
  "start.txtar": `-- cycle plan --\n${code("1")}`,
  "solution.txtar": code("var.backups ? 1 : 0"),
  "wrong/never.txtar": code("0"),
  "checks.tftest.hcl": [
    check("no_vault_without_backups", false, "With backups off, there should be no vault."),
    check("one_vault_with_backups", true, "With backups on, there should be one vault."),
  ].join("\n"),
});
