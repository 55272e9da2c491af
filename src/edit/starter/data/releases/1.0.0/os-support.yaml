_gpus:
  - &anvil {where: {family: Acme Anvil}}
  - &rocket {where: {family: Acme Rocket}}

rows:
  - {gpu: [*anvil, *rocket], os: Ubuntu, version: 24.04.3, kernel: [GA 6.8, HWE 6.14]}
  - {gpu: *anvil, os: Ubuntu, version: 22.04.5, kernel: GA 5.15}
  - {gpu: *anvil, os: RHEL, version: 9.6, kernel: 5.14}
  - {gpu: Acme Anvil 100, os: RHEL, version: 8.10, kernel: 4.18}
