name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, dev: ./dev, variant: cpu }
          - { os: ubuntu-24.04, dev: ./dev, variant: mkl }
          - { os: macos-15, dev: ./dev, variant: cpu }
          - { os: windows-2022, dev: ./dev.cmd, variant: cpu }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 240
    defaults:
      run:
        shell: bash
    env:
      BREAKEVEN_SIGN_IDENTITY: ${{ startsWith(matrix.os, 'macos') && github.ref_type == 'tag' && secrets.APPLE_SIGN_IDENTITY || '' }}
      BREAKEVEN_EVIDENCE: ${{ github.workspace }}/evidence
    # A failure does not skip the later steps, so that one run shows all that a system has to say.
    steps:
      - uses: actions/checkout@v7
      - name: Prepare
        run: mkdir evidence
      - name: Prepare Linux
        if: runner.os == 'Linux'
        run: |
          sudo rm -rf /usr/local/lib/android /usr/share/dotnet # the tools need their space
          sudo apt-get update -qq
          sudo apt-get install -y -qq xvfb openssh-server
      - name: Prepare Windows
        if: runner.os == 'Windows'
        run: printf 'BREAKEVEN_TOOLS=%s\\bkv\n' "${RUNNER_TEMP:0:2}" >>"$GITHUB_ENV" # on the drive that has room
      - name: Test
        if: matrix.variant == 'cpu'
        run: ${{ matrix.dev }} test 2>&1 | tee evidence/tests.txt
      - name: Check the processor
        if: ${{ !cancelled() && matrix.variant == 'cpu' }}
        run: ${{ matrix.dev }} cli selftest --on cpu | tee evidence/selftest-cpu.txt
      - name: Check every device
        if: ${{ !cancelled() && matrix.variant == 'cpu' }}
        continue-on-error: true # a hosted Mac is a virtual machine, which lists a GPU that may not compute
        run: ${{ matrix.dev }} cli selftest | tee evidence/selftest.txt
      - name: Lint, and compile for the other systems
        if: ${{ !cancelled() && matrix.variant == 'cpu' && runner.os == 'Linux' }}
        run: |
          ./dev lint
          ./dev cross-check
      - name: Import the Apple certificate
        if: ${{ !cancelled() && env.BREAKEVEN_SIGN_IDENTITY != '' }}
        env:
          CERTIFICATE: ${{ secrets.APPLE_CERTIFICATE }}
          PASSWORD: ${{ secrets.APPLE_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
        run: |
          echo "$CERTIFICATE" | base64 --decode >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$PASSWORD" build.keychain
          security default-keychain -s build.keychain
          security unlock-keychain -p "$PASSWORD" build.keychain
          security set-keychain-settings build.keychain
          security import "$RUNNER_TEMP/certificate.p12" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$PASSWORD" build.keychain
          xcrun notarytool store-credentials notary --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM" --password "$APPLE_PASSWORD"
          echo BREAKEVEN_NOTARY_PROFILE=notary >>"$GITHUB_ENV"
      - name: Package
        id: package
        if: ${{ !cancelled() }}
        run: | # on a hosted Mac, making the disk image fails now and then with "Resource busy"
          ${{ matrix.dev }} package ${{ matrix.variant }} ||
            { [ "$RUNNER_OS" = macOS ] && sleep 30 && ${{ matrix.dev }} package ${{ matrix.variant }}; }
      - name: Put the build environment out of reach
        if: ${{ !cancelled() && steps.package.outcome == 'success' }}
        run: rm -rf .dev build "${BREAKEVEN_TOOLS:-.dev}"
      - name: Smoke-test on Linux
        if: ${{ !cancelled() && steps.package.outcome == 'success' && runner.os == 'Linux' }}
        run: |
          mkdir "$RUNNER_TEMP/with spaces"
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP/with spaces" --strip-components 1
          xvfb-run sh packaging/smoke-test.sh "$RUNNER_TEMP/with spaces/bin" evidence
      - name: Smoke-test on macOS
        if: ${{ !cancelled() && steps.package.outcome == 'success' && runner.os == 'macOS' }}
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          codesign --verify --deep --strict "$RUNNER_TEMP/image/Breakeven.app"
          sh packaging/smoke-test.sh "$RUNNER_TEMP/image/Breakeven.app/Contents/MacOS" evidence
      - name: Smoke-test on Windows
        if: ${{ !cancelled() && steps.package.outcome == 'success' && runner.os == 'Windows' }}
        run: |
          installers=(dist/*.exe)
          MSYS_NO_PATHCONV=1 "${installers[0]}" /VERYSILENT /SUPPRESSMSGBOXES "/DIR=$RUNNER_TEMP\\with spaces" \
            "/LOG=$GITHUB_WORKSPACE\\evidence\\installer.txt"
          sh packaging/smoke-test.sh "$RUNNER_TEMP/with spaces/bin" evidence
      - name: Keep the reports and the screenshot
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: evidence-${{ matrix.os }}-${{ matrix.variant }}
          path: evidence
      - name: Keep the package
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: package-${{ matrix.os }}-${{ matrix.variant }}
          path: dist/breakeven-*
          compression-level: 0

  # What a user with a new computer has: the newest compilers, and a checkout under a name that is not ASCII.
  first-run:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: xcode-27, dev: ./dev, variant: cpu }
          - { os: windows-2025-vs2026, dev: ./dev.cmd, variant: cpu }
          - { os: windows-2025-vs2026, dev: ./dev.cmd, variant: cuda13 } # a named variant is never left out
          - { os: ubuntu-24.04, dev: ./dev, variant: cpu }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
        working-directory: 张三 José
    env:
      BREAKEVEN_TORCH: ${{ matrix.variant }}
    steps:
      - uses: actions/checkout@v7
        with:
          path: 张三 José
      - name: Prepare Windows
        if: runner.os == 'Windows'
        run: printf 'BREAKEVEN_TOOLS=%s\\bkv\n' "${RUNNER_TEMP:0:2}" >>"$GITHUB_ENV"
      - name: Build every part
        run: ${{ matrix.dev }} build
      - name: Race
        run: ${{ matrix.dev }} cli run --samples 2000 --batch 50 --epochs 1 --on cpu --on cpu,recipe=fastest
      - name: Set up PyTorch
        run: ${{ matrix.dev }} cli pytorch add

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [build, first-run]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: package-*
          merge-multiple: true
      # A draft, so that someone reads the evidence before it is published.
      - run: gh release create "$GITHUB_REF_NAME" breakeven-* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
