# To reuse a value, name it with &anchor under a key that starts with _, and refer to it with
# *anchor. The rows then go under `rows`.
_gpus:
  # A selector stands for every row of gpus.yaml that matches `where`.
  - &anvil {where: {family: Acme Anvil}}
  - &rocket {where: {family: Acme Rocket}}

rows:
  # `gpu` is a key column, so its list makes a fact for each GPU. `kernel` is not, so its list
  # is one cell with two values.
  - {gpu: [*anvil, *rocket], os: Ubuntu, version: 24.04.4, kernel: [GA 6.8, HWE 6.17]}
  - {gpu: *anvil, os: Ubuntu, version: 22.04.5, kernel: GA 5.15}
  - {gpu: *anvil, os: RHEL, version: 9.6, kernel: 5.14}

  - gpu: Acme Anvil 100
    os: RHEL
    version: 8.10        # values stay as typed, so this needs no quotes
    kernel: 4.18
    status: deprecated   # or preview; the default is supported
    note: Move to **RHEL 9**.   # Markdown, shown as a footnote

  - gpu: {where: {family: Acme Rocket}, except: [Acme Rocket 10 Mini]}
    os: Windows
    version: 11
    status: preview
