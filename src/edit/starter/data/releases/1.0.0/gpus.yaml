# Each release has its own copy of every dataset, so editing one cannot change another.
# The files of the next release explain the format.
- {family: Acme Anvil, target: av2, gpu: Acme Anvil 200, memory: 64 GB}
- {family: Acme Anvil, target: av1, gpu: Acme Anvil 100, memory: 32 GB}
- {family: Acme Rocket, target: rk1, gpu: [Acme Rocket 10, Acme Rocket 10 Mini], memory: 16 GB}
