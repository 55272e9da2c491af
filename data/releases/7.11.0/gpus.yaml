_families:
  - &instinct {family: AMD Instinct}
  - &rdna4 {family: AMD Radeon, architecture: RDNA 4}
  - &rdna3 {family: AMD Radeon, architecture: RDNA 3}
  - &ryzen {family: AMD Ryzen, architecture: RDNA 3.5}

rows:
  - <<: *instinct
    series: AMD Instinct MI350 Series
    architecture: CDNA 4
    target: gfx950
    gpu: [AMD Instinct MI355X, AMD Instinct MI350X]
  - <<: *instinct
    series: AMD Instinct MI300 Series
    architecture: CDNA 3
    target: gfx942
    gpu: [AMD Instinct MI325X, AMD Instinct MI300X, AMD Instinct MI300A]
  - <<: *instinct
    series: AMD Instinct MI200 Series
    architecture: CDNA 2
    target: gfx90a
    gpu: [AMD Instinct MI250X, AMD Instinct MI250, AMD Instinct MI210]
  - <<: *rdna4
    series: AMD Radeon AI PRO R9000 Series
    target: gfx1201
    gpu: [AMD Radeon AI PRO R9700, AMD Radeon AI PRO R9600D]
  - <<: *rdna4
    series: AMD Radeon RX 9000 Series
    target: gfx1201
    gpu: [AMD Radeon RX 9070 XT, AMD Radeon RX 9070 GRE, AMD Radeon RX 9070]
  - <<: *rdna4
    series: AMD Radeon RX 9000 Series
    target: gfx1200
    gpu: [AMD Radeon RX 9060 XT LP, AMD Radeon RX 9060 XT, AMD Radeon RX 9060]
  - <<: *rdna3
    series: AMD Radeon PRO W7000 Series
    target: gfx1100
    gpu: [AMD Radeon PRO W7900 Dual Slot, AMD Radeon PRO W7900, AMD Radeon PRO W7800 48GB, AMD Radeon PRO W7800]
  - <<: *rdna3
    series: AMD Radeon PRO W7000 Series
    target: gfx1101
    gpu: [AMD Radeon PRO W7700]
  - <<: *rdna3
    series: AMD Radeon RX 7000 Series
    target: gfx1100
    gpu: [AMD Radeon RX 7900 XTX, AMD Radeon RX 7900 XT, AMD Radeon RX 7900 GRE]
  - <<: *rdna3
    series: AMD Radeon RX 7000 Series
    target: gfx1101
    gpu: [AMD Radeon RX 7800 XT, AMD Radeon RX 7700 XT, AMD Radeon RX 7700]
  - <<: *rdna3
    series: AMD Radeon PRO V Series
    target: gfx1101
    gpu: [AMD Radeon PRO V710]
  - <<: *ryzen
    series: AMD Ryzen AI Max PRO 300 Series
    target: gfx1151
    gpu: [AMD Ryzen AI Max+ PRO 395, AMD Ryzen AI Max PRO 390, AMD Ryzen AI Max PRO 385, AMD Ryzen AI Max PRO 380]
  - <<: *ryzen
    series: AMD Ryzen AI Max 300 Series
    target: gfx1151
    gpu: [AMD Ryzen AI Max+ 395, AMD Ryzen AI Max 390, AMD Ryzen AI Max 385]
  - <<: *ryzen
    series: AMD Ryzen AI 300 Series
    target: gfx1150
    gpu: [AMD Ryzen AI 9 HX 375, AMD Ryzen AI 9 HX 370, AMD Ryzen AI 9 365]
