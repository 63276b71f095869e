#!/usr/bin/env bash
# Remakes the trained models that ship with facetier. Run it as `./dev train [NAME...]`.
set -euo pipefail

facetier=$1 data=$2 work=$3
shift 3
models=$(dirname "$0")

hands() {
  "$facetier" train hands "$data/genki" "$data/london" "$@"
}

pose() {
  "$facetier" train pose "$data/genki/labels.csv" --yaw-only "$data/pointing04/labels.csv" \
    --max-yaw 45 --max-pitch 42 --geometric-zero "$@"
}

states() {
  # Pressed lips and the tongue have too few frames to be found in people left out.
  "$facetier" train states "$data/signing/states.csv" "$models/labels/signing.csv" \
    --label pressed=neutral --label tongue=neutral \
    --media-dir "$data/signing" --tracks "$work" "$@"
}

openface_brows() {
  "$facetier" train states "$data/krsl/labels.csv" --signer-folders --tier brows \
    --label br_raise=raised --label br_low=lowered \
    --signal brow_height --signal brow_gap --signal eye_opening_held \
    --tracks "$work" "$@"
}

# Each depends on those before it.
[ $# -gt 0 ] || set -- hands pose states openface_brows
for name in "$@"; do
  # Tracks hold what the hand model saw.
  [ "$name" != hands ] || rm -rf "$work/training"
  rm -f "$work/$name.json"
  "$name" -o "$work/$name.json"
  cp "$work/$name.json" "$models/trained/"
  cp "$work/$name.json" "$(dirname "$facetier")/../share/facetier/"
done
