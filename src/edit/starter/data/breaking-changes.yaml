# A change is listed as upcoming from `announced` on, and as breaking in `effective`. Give either
# or both. `effective` may name a release that does not exist yet.

- id: acme-alloc-removed
  title: Removal of `acmeAlloc`
  announced: 1.0.0
  effective: 1.1.0
  affects: {components: [Runtime]}
  text: Call `acmeAllocate`, which also takes an alignment.
