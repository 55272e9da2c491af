- {gpu: {where: {series: AMD Instinct MI350 Series}}, firmware: PLDM bundle 01.25.16.03}
- {gpu: AMD Instinct MI325X, firmware: PLDM bundle 01.25.04.02}
- {gpu: AMD Instinct MI300X, firmware: PLDM bundle 01.25.03.12}
- {gpu: AMD Instinct MI300A, firmware: BKC 26.1}
- {gpu: AMD Instinct MI250X, firmware: IFWI 75 (or later)}
- gpu: [AMD Instinct MI250, AMD Instinct MI210]
  firmware: Maintenance update (MU) 5 with IFWI 75 (or later)
