_architectures:
  - &cdna4 {name: CDNA 4, url: "https://www.amd.com/en/technologies/cdna.html#cdna4"}
  - &cdna3 {name: CDNA 3, url: "https://www.amd.com/en/technologies/cdna.html#cdna3"}
  - &cdna2 {name: CDNA 2, url: "https://www.amd.com/en/technologies/cdna.html#cdna2"}
  - &cdna {name: CDNA, url: "https://www.amd.com/en/technologies/cdna.html#cdna"}
  - &rdna4 {name: RDNA 4, url: "https://www.amd.com/en/technologies/rdna.html#tabs-1fabb91c39-item-330ee548f0-tab"}
  - &rdna3 {name: RDNA 3, url: "https://www.amd.com/en/technologies/rdna.html#tabs-1fabb91c39-item-05915f6044-tab"}
  - &rdna2 {name: RDNA 2, url: "https://www.amd.com/en/technologies/rdna.html#tabs-1fabb91c39-item-9ed969eddf-tab"}
  - &rdna3-5 RDNA 3.5

_series:
  - &mi350
    family: AMD Instinct
    series: {name: AMD Instinct MI350 Series, url: "https://www.amd.com/en/products/accelerators/instinct/mi350.html"}
  - &mi300
    family: AMD Instinct
    series: {name: AMD Instinct MI300 Series, url: "https://www.amd.com/en/products/accelerators/instinct/mi300.html"}
  - &mi200
    family: AMD Instinct
    series: {name: AMD Instinct MI200 Series, url: "https://www.amd.com/en/products/accelerators/instinct/mi200.html"}
  - &mi100
    family: AMD Instinct
    series: AMD Instinct MI100 Series
  - &ai-pro-r9000
    family: AMD Radeon
    series: {name: AMD Radeon AI PRO R9000 Series, url: "https://www.amd.com/en/products/graphics/workstations/radeon-ai-pro.html#tabs-95fa144b96-item-b95ec9e1ca-tab"}
  - &rx-9000
    family: AMD Radeon
    series: {name: AMD Radeon RX 9000 Series, url: "https://www.amd.com/en/products/graphics/desktops/radeon.html#tabs-ff9c5c3863-item-37fb38a236-tab"}
  - &pro-w7000
    family: AMD Radeon
    series: {name: AMD Radeon PRO W7000 Series, url: "https://www.amd.com/en/products/graphics/workstations/radeon-pro.html#tabs-990fdead92-item-20daa37284-tab"}
  - &rx-7000
    family: AMD Radeon
    series: {name: AMD Radeon RX 7000 Series, url: "https://www.amd.com/en/products/graphics/desktops/radeon.html#tabs-ff9c5c3863-item-b55a56bf12-tab"}
  - &pro-v
    family: AMD Radeon
    series: {name: AMD Radeon PRO V Series, url: "https://www.amd.com/en/products/accelerators/radeon-pro.html"}
  - &pro-w6000
    family: AMD Radeon
    series: {name: AMD Radeon PRO W6000 Series, url: "https://www.amd.com/en/products/graphics/workstations/radeon-pro/w6800.html"}
  - &ryzen-ai-max-pro-400
    family: AMD Ryzen
    series: {name: AMD Ryzen AI Max PRO 400 Series, url: "https://www.amd.com/en/products/processors/workstations/mobile.html#tabs-7f0c432fb2-item-296e08633e-tab"}
  - &ryzen-ai-max-pro-300
    family: AMD Ryzen
    series: {name: AMD Ryzen AI Max PRO 300 Series, url: "https://www.amd.com/en/products/processors/workstations/mobile.html#tabs-7f0c432fb2-item-5116ab7a74-tab"}
  - &ryzen-ai-max-300
    family: AMD Ryzen
    series: {name: AMD Ryzen AI Max 300 Series, url: "https://www.amd.com/en/products/processors/laptop/ryzen.html#tabs-1181ea0b44-item-6ccfea5f65-tab"}
  - &ryzen-ai-pro-400
    family: AMD Ryzen
    series: {name: AMD Ryzen AI PRO 400 Series, url: "https://www.amd.com/en/products/processors/laptop/ryzen-for-business.html#tabs-0d174caf43-item-87690677fc-tab"}
  - &ryzen-ai-400
    family: AMD Ryzen
    series: {name: AMD Ryzen AI 400 Series, url: "https://www.amd.com/en/products/processors/consumer/ryzen-ai.html#tabs-f556098628-item-808b56dca3-tab"}
  - &ryzen-ai-pro-300
    family: AMD Ryzen
    series: {name: AMD Ryzen AI PRO 300 Series, url: "https://www.amd.com/en/products/processors/workstations/mobile.html#tabs-7f0c432fb2-item-387526c6cc-tab"}
  - &ryzen-ai-300
    family: AMD Ryzen
    series: {name: AMD Ryzen AI 300 Series, url: "https://www.amd.com/en/products/processors/consumer/ryzen-ai.html#tabs-f556098628-item-54e149d850-tab"}
  - &ryzen-pro-200
    family: AMD Ryzen
    series: {name: AMD Ryzen PRO 200 Series, url: "https://www.amd.com/en/products/processors/laptop/ryzen-for-business.html#tabs-0d174caf43-item-a8ec88d07e-tab"}
  - &ryzen-200
    family: AMD Ryzen
    series: {name: AMD Ryzen 200 Series, url: "https://www.amd.com/en/products/processors/laptop/ryzen.html#tabs-1181ea0b44-item-895d56feed-tab"}

rows:
  - <<: *mi350
    architecture: *cdna4
    target: gfx950
    gpu:
      - {name: AMD Instinct MI355X, url: "https://www.amd.com/en/products/accelerators/instinct/mi350/mi355x.html"}
      - {name: AMD Instinct MI350X, url: "https://www.amd.com/en/products/accelerators/instinct/mi350/mi350x.html"}
      - {name: AMD Instinct MI350P, url: "https://www.amd.com/en/products/accelerators/instinct/mi350/mi350p.html"}

  - <<: *mi300
    architecture: *cdna3
    target: gfx942
    gpu:
      - {name: AMD Instinct MI325X, url: "https://www.amd.com/en/products/accelerators/instinct/mi300/mi325x.html"}
      - {name: AMD Instinct MI300X, url: "https://www.amd.com/en/products/accelerators/instinct/mi300/mi300x.html"}
      - {name: AMD Instinct MI300A, url: "https://www.amd.com/en/products/accelerators/instinct/mi300/mi300a.html"}

  - <<: *mi200
    architecture: *cdna2
    target: gfx90a
    gpu:
      - {name: AMD Instinct MI250X, url: "https://www.amd.com/en/products/accelerators/instinct/mi200/mi250x.html"}
      - {name: AMD Instinct MI250, url: "https://www.amd.com/en/products/accelerators/instinct/mi200/mi250.html"}
      - {name: AMD Instinct MI210, url: "https://www.amd.com/en/products/accelerators/instinct/mi200/mi210.html"}

  - <<: *mi100
    architecture: *cdna
    target: gfx908
    gpu:
      - {name: AMD Instinct MI100, url: "https://www.amd.com/en/products/accelerators/instinct/mi100.html"}

  - <<: *ai-pro-r9000
    architecture: *rdna4
    target: gfx1201
    gpu:
      - {name: AMD Radeon AI PRO R9700S, url: "https://www.amd.com/en/products/graphics/workstations/radeon-ai-pro/ai-9000-series/amd-radeon-ai-pro-r9700s.html"}
      - {name: AMD Radeon AI PRO R9700, url: "https://www.amd.com/en/products/graphics/workstations/radeon-ai-pro/ai-9000-series/amd-radeon-ai-pro-r9700.html"}
      - {name: AMD Radeon AI PRO R9600D, url: "https://www.amd.com/en/products/graphics/workstations/radeon-ai-pro/ai-9000-series/amd-radeon-ai-pro-r9600d.html"}

  - <<: *rx-9000
    architecture: *rdna4
    target: gfx1201
    gpu:
      - {name: AMD Radeon RX 9070 XT, url: "https://www.amd.com/en/products/graphics/desktops/radeon/9000-series/amd-radeon-rx-9070xt.html"}
      - {name: AMD Radeon RX 9070 GRE, url: "https://www.amd.com/en/support/downloads/drivers.html/graphics/radeon-rx/radeon-rx-9000-series/amd-radeon-rx-9070-gre.html"}
      - {name: AMD Radeon RX 9070, url: "https://www.amd.com/en/products/graphics/desktops/radeon/9000-series/amd-radeon-rx-9070.html"}
  - <<: *rx-9000
    architecture: *rdna4
    target: gfx1200
    gpu:
      - {name: AMD Radeon RX 9060 XT LP, url: "https://www.amd.com/en/products/graphics/desktops/radeon/9000-series/amd-radeon-rx-9060xt-lp.html"}
      - {name: AMD Radeon RX 9060 XT, url: "https://www.amd.com/en/products/graphics/desktops/radeon/9000-series/amd-radeon-rx-9060xt.html"}
      - {name: AMD Radeon RX 9060, url: "https://www.amd.com/en/products/graphics/desktops/radeon/9000-series/amd-radeon-rx-9060.html"}
      - {name: AMD Radeon RX 9050, url: "https://www.amd.com/en/products/graphics/desktops/radeon/9000-series/amd-radeon-rx-9050.html"}
      - {name: AMD Radeon RX 9050 (4GB), url: "https://www.amd.com/en/products/graphics/desktops/radeon/9000-series/amd-radeon-rx-9050-4gb.html"}

  - <<: *pro-w7000
    architecture: *rdna3
    target: gfx1100
    gpu:
      - {name: AMD Radeon PRO W7900 Dual Slot, url: "https://www.amd.com/en/products/graphics/workstations/radeon-pro/w7900-dual-slot.html"}
      - {name: AMD Radeon PRO W7900, url: "https://www.amd.com/en/products/graphics/workstations/radeon-pro/w7900.html"}
      - {name: AMD Radeon PRO W7800 48GB, url: "https://www.amd.com/en/products/graphics/workstations/radeon-pro/w7800-48gb.html"}
      - {name: AMD Radeon PRO W7800, url: "https://www.amd.com/en/products/graphics/workstations/radeon-pro/w7800.html"}
  - <<: *pro-w7000
    architecture: *rdna3
    target: gfx1101
    gpu:
      - {name: AMD Radeon PRO W7700, url: "https://www.amd.com/en/products/graphics/workstations/radeon-pro/w7700.html"}

  - <<: *rx-7000
    architecture: *rdna3
    target: gfx1100
    gpu:
      - {name: AMD Radeon RX 7900 XTX, url: "https://www.amd.com/en/products/graphics/desktops/radeon/7000-series/amd-radeon-rx-7900xtx.html"}
      - {name: AMD Radeon RX 7900 XT, url: "https://www.amd.com/en/products/graphics/desktops/radeon/7000-series/amd-radeon-rx-7900xt.html"}
      - {name: AMD Radeon RX 7900 GRE, url: "https://www.amd.com/en/products/graphics/desktops/radeon/7000-series/amd-radeon-rx-7900-gre.html"}
  - <<: *rx-7000
    architecture: *rdna3
    target: gfx1101
    gpu:
      - {name: AMD Radeon RX 7800 XT, url: "https://www.amd.com/en/products/graphics/desktops/radeon/7000-series/amd-radeon-rx-7800-xt.html"}
      - {name: AMD Radeon RX 7700 XT, url: "https://www.amd.com/en/products/graphics/desktops/radeon/7000-series/amd-radeon-rx-7700-xt.html"}
      - {name: AMD Radeon RX 7700, url: "https://www.amd.com/en/products/graphics/desktops/radeon/7000-series/amd-radeon-rx-7700.html"}
  - <<: *rx-7000
    architecture: *rdna3
    target: gfx1102
    gpu:
      - {name: AMD Radeon RX 7600, url: "https://www.amd.com/en/products/graphics/desktops/radeon/7000-series/amd-radeon-rx-7600.html"}

  - <<: *pro-v
    architecture: *rdna3
    target: gfx1101
    gpu:
      - {name: AMD Radeon PRO V710, url: "https://www.amd.com/en/products/accelerators/radeon-pro/amd-radeon-pro-v710.html"}
  - <<: *pro-v
    architecture: *rdna2
    target: gfx1030
    gpu:
      - {name: AMD Radeon PRO V620, url: "https://www.amd.com/en/products/accelerators/radeon-pro/amd-radeon-pro-v620.html"}

  - <<: *pro-w6000
    architecture: *rdna2
    target: gfx1030
    gpu:
      - {name: AMD Radeon PRO W6800, url: "https://www.amd.com/en/products/graphics/workstations/radeon-pro/w6800.html"}

  - <<: *ryzen-ai-max-pro-400
    architecture: *rdna3-5
    target: gfx1151
    igpu: Radeon 8065S
    codename: Gorgon Halo
    gpu:
      - {name: AMD Ryzen AI Max+ PRO 495, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-max-pro-400-series/amd-ryzen-ai-max-plus-pro-495.html"}
  - <<: *ryzen-ai-max-pro-400
    architecture: *rdna3-5
    target: gfx1151
    igpu: Radeon 8050S
    codename: Gorgon Halo
    gpu:
      - {name: AMD Ryzen AI Max PRO 490, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-max-pro-400-series/amd-ryzen-ai-max-pro-490.html"}
      - {name: AMD Ryzen AI Max PRO 485, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-max-pro-400-series/amd-ryzen-ai-max-pro-485.html"}

  - <<: *ryzen-ai-max-pro-300
    architecture: *rdna3-5
    target: gfx1151
    igpu: Radeon 8060S
    codename: Strix Halo
    gpu:
      - {name: AMD Ryzen AI Max+ PRO 395, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-max-pro-300-series/amd-ryzen-ai-max-plus-pro-395.html"}
  - <<: *ryzen-ai-max-pro-300
    architecture: *rdna3-5
    target: gfx1151
    igpu: Radeon 8050S
    codename: Strix Halo
    gpu:
      - {name: AMD Ryzen AI Max PRO 390, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-max-pro-300-series/amd-ryzen-ai-max-pro-390.html"}
      - {name: AMD Ryzen AI Max PRO 385, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-max-pro-300-series/amd-ryzen-ai-max-pro-385.html"}
  - <<: *ryzen-ai-max-pro-300
    architecture: *rdna3-5
    target: gfx1151
    igpu: Radeon 8040S
    codename: Strix Halo
    gpu:
      - {name: AMD Ryzen AI Max PRO 380, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-max-pro-300-series/amd-ryzen-ai-max-pro-380.html"}

  - <<: *ryzen-ai-max-300
    architecture: *rdna3-5
    target: gfx1151
    igpu: Radeon 8060S
    codename: Strix Halo
    gpu:
      - {name: AMD Ryzen AI Max+ 395, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-max-plus-395.html"}
      - {name: AMD Ryzen AI Max+ 392, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-max-plus-392.html"}
      - {name: AMD Ryzen AI Max+ 388, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-max-plus-388.html"}
  - <<: *ryzen-ai-max-300
    architecture: *rdna3-5
    target: gfx1151
    igpu: Radeon 8050S
    codename: Strix Halo
    gpu:
      - {name: AMD Ryzen AI Max 390, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-max-390.html"}
      - {name: AMD Ryzen AI Max 385, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-max-385.html"}

  - <<: *ryzen-ai-pro-400
    architecture: *rdna3-5
    target: gfx1150
    igpu: Radeon 890M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 9 HX PRO 475, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-400-series/amd-ryzen-ai-9-hx-pro-475.html"}
      - {name: AMD Ryzen AI 9 HX PRO 470, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-400-series/amd-ryzen-ai-9-hx-pro-470.html"}
  - <<: *ryzen-ai-pro-400
    architecture: *rdna3-5
    target: gfx1150
    igpu: Radeon 880M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 9 PRO 465, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-400-series/amd-ryzen-ai-9-pro-465.html"}
  - <<: *ryzen-ai-pro-400
    architecture: *rdna3-5
    target: gfx1152
    igpu: Radeon 860M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 7 PRO 450, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-400-series/amd-ryzen-ai-7-pro-450.html"}
  - <<: *ryzen-ai-pro-400
    architecture: *rdna3-5
    target: gfx1152
    igpu: Radeon 840M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 5 PRO 440, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-400-series/amd-ryzen-ai-5-pro-440.html"}
  - <<: *ryzen-ai-pro-400
    architecture: *rdna3-5
    target: gfx1153
    igpu: Radeon 840M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 5 PRO 435, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-400-series/amd-ryzen-ai-5-pro-435.html"}

  - <<: *ryzen-ai-400
    architecture: *rdna3-5
    target: gfx1150
    igpu: Radeon 890M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 9 HX 475, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-400-series/amd-ryzen-ai-9-hx-475.html"}
      - {name: AMD Ryzen AI 9 HX 470, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-400-series/amd-ryzen-ai-9-hx-470.html"}
  - <<: *ryzen-ai-400
    architecture: *rdna3-5
    target: gfx1150
    igpu: Radeon 880M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 9 465, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-400-series/amd-ryzen-ai-9-465.html"}
  - <<: *ryzen-ai-400
    architecture: *rdna3-5
    target: gfx1152
    igpu: Radeon 860M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 7 450, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-400-series/amd-ryzen-ai-7-450.html"}
  - <<: *ryzen-ai-400
    architecture: *rdna3-5
    target: gfx1153
    igpu: Radeon 840M
    codename: Gorgon Point
    gpu:
      - {name: AMD Ryzen AI 5 435, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-400-series/amd-ryzen-ai-5-435.html"}
      - {name: AMD Ryzen AI 5 430, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-400-series/amd-ryzen-ai-5-430.html"}
      - {name: AMD Ryzen AI 7 445, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-400-series/amd-ryzen-ai-7-445.html"}

  - <<: *ryzen-ai-pro-300
    architecture: *rdna3-5
    target: gfx1150
    igpu: Radeon 890M
    codename: Strix Point
    gpu:
      - {name: AMD Ryzen AI 9 HX PRO 375, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-300-series/amd-ryzen-ai-9-hx-pro-375.html"}
      - {name: AMD Ryzen AI 9 HX PRO 370, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-300-series/amd-ryzen-ai-9-hx-pro-370.html"}
  - <<: *ryzen-ai-pro-300
    architecture: *rdna3-5
    target: gfx1152
    igpu: Radeon 860M
    codename: Krackan Point
    gpu:
      - {name: AMD Ryzen AI 7 PRO 350, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-300-series/amd-ryzen-ai-7-pro-350.html"}
  - <<: *ryzen-ai-pro-300
    architecture: *rdna3-5
    target: gfx1152
    igpu: Radeon 840M
    codename: Krackan Point
    gpu:
      - {name: AMD Ryzen AI 5 PRO 340, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/ai-300-series/amd-ryzen-ai-5-pro-340.html"}

  - <<: *ryzen-ai-300
    architecture: *rdna3-5
    target: gfx1150
    igpu: Radeon 890M
    codename: Strix Point
    gpu:
      - {name: AMD Ryzen AI 9 HX 375, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-9-hx-375.html"}
      - {name: AMD Ryzen AI 9 HX 370, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-9-hx-370.html"}
  - <<: *ryzen-ai-300
    architecture: *rdna3-5
    target: gfx1150
    igpu: Radeon 880M
    codename: Strix Point
    gpu:
      - {name: AMD Ryzen AI 9 365, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-9-365.html"}
  - <<: *ryzen-ai-300
    architecture: *rdna3-5
    target: gfx1152
    igpu: Radeon 860M
    codename: Krackan Point
    gpu:
      - {name: AMD Ryzen AI 7 350, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-7-350.html"}
  - <<: *ryzen-ai-300
    architecture: *rdna3-5
    target: gfx1152
    igpu: Radeon 840M
    codename: Krackan Point
    gpu:
      - {name: AMD Ryzen AI 7 345, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-7-345.html"}
      - {name: AMD Ryzen AI 5 340, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-5-340.html"}
  - <<: *ryzen-ai-300
    architecture: *rdna3-5
    target: gfx1152
    igpu: Radeon 820M
    codename: Krackan Point
    gpu:
      - {name: AMD Ryzen AI 5 330, url: "https://www.amd.com/en/products/processors/laptop/ryzen/ai-300-series/amd-ryzen-ai-5-330.html"}

  - <<: *ryzen-pro-200
    architecture: *rdna3
    target: gfx1103
    igpu: Radeon 780M
    codename: Hawk Point
    gpu:
      - {name: AMD Ryzen 7 PRO 250, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/200-series/amd-ryzen-7-pro-250.html"}
  - <<: *ryzen-pro-200
    architecture: *rdna3
    target: gfx1103
    igpu: Radeon 760M
    codename: Hawk Point
    gpu:
      - {name: AMD Ryzen 5 PRO 230, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/200-series/amd-ryzen-5-pro-230.html"}
  - <<: *ryzen-pro-200
    architecture: *rdna3
    target: gfx1103
    igpu: Radeon 740M
    codename: Hawk Point
    gpu:
      - {name: AMD Ryzen 5 PRO 220, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/200-series/amd-ryzen-5-pro-220.html"}
      - {name: AMD Ryzen 5 PRO 215, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/200-series/amd-ryzen-5-pro-215.html"}
      - {name: AMD Ryzen 3 PRO 210, url: "https://www.amd.com/en/products/processors/laptop/ryzen-pro/200-series/amd-ryzen-3-pro-210.html"}

  - <<: *ryzen-200
    architecture: *rdna3
    target: gfx1103
    igpu: Radeon 780M
    codename: Hawk Point
    gpu:
      - {name: AMD Ryzen 9 270, url: "https://www.amd.com/en/products/processors/laptop/ryzen/200-series/amd-ryzen-9-270.html"}
      - {name: AMD Ryzen 7 260, url: "https://www.amd.com/en/products/processors/laptop/ryzen/200-series/amd-ryzen-7-260.html"}
      - {name: AMD Ryzen 7 250, url: "https://www.amd.com/en/products/processors/laptop/ryzen/200-series/amd-ryzen-7-250.html"}
  - <<: *ryzen-200
    architecture: *rdna3
    target: gfx1103
    igpu: Radeon 760M
    codename: Hawk Point
    gpu:
      - {name: AMD Ryzen 5 240, url: "https://www.amd.com/en/products/processors/laptop/ryzen/200-series/amd-ryzen-5-240.html"}
      - {name: AMD Ryzen 5 230, url: "https://www.amd.com/en/products/processors/laptop/ryzen/200-series/amd-ryzen-5-230.html"}
  - <<: *ryzen-200
    architecture: *rdna3
    target: gfx1103
    igpu: Radeon 740M
    codename: Hawk Point
    gpu:
      - {name: AMD Ryzen 5 220, url: "https://www.amd.com/en/products/processors/laptop/ryzen/200-series/amd-ryzen-5-220.html"}
      - {name: AMD Ryzen 3 210, url: "https://www.amd.com/en/products/processors/laptop/ryzen/200-series/amd-ryzen-3-210.html"}
