- gpu: [AMD Instinct MI355X, AMD Instinct MI350X]
  firmware: [01.26.01.03 (or later), 01.26.00.02]
- gpu: AMD Instinct MI350P
  firmware: [BKC12.0 (IFWI PRD1000A) or later, IFWI 00189939]
- gpu: AMD Instinct MI325X
  firmware: [01.26.01.03 (or later), 01.25.06.08]
- gpu: AMD Instinct MI300X
  firmware: [01.26.00.04 (or later), 01.25.06.05]
- gpu: AMD Instinct MI300A
  firmware: [PI100D, PI100C]
- gpu: {where: {series: AMD Instinct MI200 Series}}
  firmware: Maintenance update (MU) 5 with IFWI 75 (or later)
- gpu: AMD Instinct MI100
  firmware: VBIOS D3430401-037
