Documentation:
  - A guide to upgrading.
