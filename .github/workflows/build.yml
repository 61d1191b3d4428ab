name: Build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-22.04, dev: ./dev, variant: cpu }
          - { os: ubuntu-22.04, dev: ./dev, variant: cuda12 }
          - { os: macos-15, dev: ./dev, variant: cpu }
          - { os: windows-2022, dev: ./dev.cmd, variant: cpu }
          - { os: windows-2022, dev: ./dev.cmd, variant: cuda12 }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      BREAKEVEN_SIGN_IDENTITY: ${{ startsWith(matrix.os, 'macos') && secrets.APPLE_SIGN_IDENTITY || '' }}
    steps:
      - uses: actions/checkout@v4
      - name: Test
        if: matrix.variant == 'cpu'
        run: ${{ matrix.dev }} test
      - name: Lint
        if: matrix.variant == 'cpu' && runner.os == 'Linux'
        run: ./dev lint
      - name: Import the Apple certificate
        if: runner.os == 'macOS' && env.BREAKEVEN_SIGN_IDENTITY != ''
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
        run: ${{ matrix.dev }} package ${{ matrix.variant }}
      - name: Put the build environment out of reach
        run: rm -rf .dev build
      - name: Smoke-test on Linux
        if: runner.os == 'Linux'
        run: |
          mkdir "$RUNNER_TEMP/with spaces"
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP/with spaces" --strip-components 1
          xvfb-run sh packaging/smoke-test.sh "$RUNNER_TEMP/with spaces/bin"
      - name: Smoke-test on macOS
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/*.dmg -mountpoint "$RUNNER_TEMP/image"
          codesign --verify --deep --strict "$RUNNER_TEMP/image/Breakeven.app"
          sh packaging/smoke-test.sh "$RUNNER_TEMP/image/Breakeven.app/Contents/MacOS"
      - name: Smoke-test on Windows
        if: runner.os == 'Windows'
        run: |
          installers=(dist/*.exe)
          MSYS_NO_PATHCONV=1 "${installers[0]}" /VERYSILENT /SUPPRESSMSGBOXES "/DIR=$RUNNER_TEMP\\with spaces"
          sh packaging/smoke-test.sh "$RUNNER_TEMP/with spaces/bin"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}-${{ matrix.variant }}
          path: dist/breakeven-*

  release:
    if: startsWith(github.ref, 'refs/tags/')
    needs: build
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      # A draft, because some packages hold libraries whose licences need a decision: see docs/packages.md.
      - run: gh release create "$GITHUB_REF_NAME" breakeven-* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
