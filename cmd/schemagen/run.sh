#!/usr/bin/env bash
# Installs the pinned providers from conda-forge, and writes their facts. Any arguments go to schemagen.
set -euo pipefail
cd "$(dirname "$0")/../.."
command -v micromamba >/dev/null || { echo "This needs micromamba, to install the providers." >&2; exit 1; }
home=${HCLPLAY_REFERENCES:-$HOME/.cache/hclplay-references}

for pin in aws=6.46.0 azurerm=4.74.0 google=7.33.0 tls=4.3.0; do
  name=${pin%=*}
  folder=$home/$name/plugins/registry.terraform.io/hashicorp/$name/${pin#*=}
  if [[ ! -d $folder ]]; then
    [[ -d $home/$name ]] && verb=install || verb=create
    micromamba "$verb" -q -y -p "$home/$name" -c conda-forge "terraform-provider-$pin"
  fi
  go run ./cmd/schemagen "$@" "$folder"/*/terraform-provider-*
done
