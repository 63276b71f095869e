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

head_movements() {
  "$facetier" train movements "$models/labels/head_move.csv" "$data/signers/head.csv" \
    "$data"/{lse,krsl,buhmap}/labels.csv --label negation=shake --label polar-question=no_shake \
    --label=head-lr={shake,no_nod} --label={head,happy}-ud={nod,no_shake} \
    --label={neutral,head-up,head-fwd,sadness,happiness}=labelled \
    --media-dir "$data/signers" --tracks "$work" "$@"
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

classic_predictor() {
  "$facetier" train predictor "$data/london" "$@"
}

classic_pose() {
  pose --tracker classic "$@"
}

classic_states() {
  states --tracker classic "$@"
}

# Each depends on those before it.
[ $# -gt 0 ] || set -- hands pose head_movements states openface_brows \
  classic_predictor classic_pose classic_states
for name in "$@"; do
  # Tracks hold what the hand model saw.
  [ "$name" != hands ] || rm -rf "$work"/{training,annotated,stills}
  file=$work/$name.json
  [ "$name" != classic_predictor ] || file=$work/$name.dat
  rm -f "$file"
  "$name" -o "$file"
  cp "$file" "$models/trained/"
  cp "$file" "$(dirname "$facetier")/../share/facetier/"
done
