# A dataset is a list of rows. book.toml names its columns.
- family: Acme Anvil
  target: av2
  # Any value can be a link. It still reads and compares as its name.
  gpu: {name: Acme Anvil 200, url: "https://example.org/acme/anvil-200"}
  memory: 64 GB
- {family: Acme Anvil, target: av1, gpu: Acme Anvil 100, memory: 32 GB}
- {family: Acme Rocket, target: rk2, gpu: Acme Rocket 20, memory: 24 GB}

# A list in a key column makes one fact for each item, so this row is two GPUs.
- {family: Acme Rocket, target: rk1, gpu: [Acme Rocket 10, Acme Rocket 10 Mini], memory: 16 GB}
