_gpus:
  - &instinct {where: {family: AMD Instinct}}
  - &radeon {where: {family: AMD Radeon}}
  - &ryzen {where: {family: AMD Ryzen}}
  - &mi35x [AMD Instinct MI355X, AMD Instinct MI350X]
  - &mi350p AMD Instinct MI350P
  - &mi325x AMD Instinct MI325X
  - &mi300x AMD Instinct MI300X
  - &mi300a AMD Instinct MI300A
  - &mi210 AMD Instinct MI210
  - &mi100 AMD Instinct MI100
  - &radeon-on-windows
    <<: *radeon
    except: [AMD Radeon PRO V710, AMD Radeon PRO V620, AMD Radeon PRO W6800]
  - &radeon-on-wsl
    where: {family: AMD Radeon, target: [gfx1201, gfx1200, gfx1100, gfx1101]}
    except:
      - AMD Radeon AI PRO R9600D
      - AMD Radeon RX 9060 XT LP
      - AMD Radeon RX 9050
      - AMD Radeon RX 9050 (4GB)
      - AMD Radeon RX 7700 XT
      - AMD Radeon RX 7700
      - AMD Radeon PRO V710
  - &ryzen-on-wsl {where: {codename: [Gorgon Halo, Strix Halo, Gorgon Point, Strix Point]}}

rows:
  - {os: Ubuntu, version: 26.04, kernel: GA 7.0, gpu: [*instinct, *radeon, *ryzen]}
  - {os: Ubuntu, version: 24.04.4, kernel: GA 6.8, gpu: *instinct}
  - {os: Ubuntu, version: 24.04.4, kernel: HWE 6.17, gpu: *radeon}
  - {os: Ubuntu, version: 24.04.4, kernel: OEM 6.17, gpu: *ryzen}
  - {os: Ubuntu, version: 22.04.5, kernel: GA 5.15, gpu: {<<: *instinct, except: [*mi350p]}}
  - {os: Ubuntu, version: 22.04.5, kernel: HWE 6.8, gpu: *radeon}

  - {os: Debian, version: 13, kernel: 6.12, gpu: [*mi35x, *mi350p, *mi325x, *mi300x]}
  - {os: Debian, version: 12, kernel: 6.1.0, gpu: {<<: *instinct, except: [*mi350p, *mi210, *mi100]}}

  - {os: RHEL, version: 10.2, kernel: 6.12.0-211, gpu: [*instinct, *radeon]}
  - {os: RHEL, version: 10.0, kernel: 6.12.0-55, gpu: {<<: *instinct, except: [*mi350p]}}
  - {os: RHEL, version: 9.8, kernel: 5.14.0-687, gpu: [*instinct, *radeon]}
  - {os: RHEL, version: 9.6, kernel: 5.14.0-570, gpu: *instinct}
  - {os: RHEL, version: 9.4, kernel: 5.14.0-427, gpu: {<<: *instinct, except: [*mi350p]}}
  - {os: RHEL, version: 8.10, kernel: 4.18.0-553, gpu: {<<: *instinct, except: [*mi350p, *mi325x]}}

  - {os: Oracle Linux, version: 10, kernel: UEK 8.1, gpu: [*mi35x, *mi325x, *mi300x]}
  - {os: Oracle Linux, version: 9, kernel: UEK 8, gpu: [*mi35x, *mi325x, *mi300x]}
  - {os: Oracle Linux, version: 8, kernel: UEK 7, gpu: *mi300x}

  - {os: Rocky Linux, version: 9, kernel: 5.14.0-570, gpu: [*mi300x, *mi300a]}

  - {os: SLES, version: 16.0, kernel: 6.12, gpu: {<<: *instinct, except: [*mi100]}}
  - {os: SLES, version: 15.7, kernel: 6.4.0-150700.51, gpu: *instinct}

  - {os: Windows, version: 11 25H2, gpu: [*radeon-on-windows, *ryzen]}

  # The version is that of the Ubuntu guest.
  - {os: WSL2, version: [26.04, 24.04], gpu: [*radeon-on-wsl, *ryzen-on-wsl]}
  - {os: WSL2, version: 22.04, gpu: *radeon-on-wsl}
