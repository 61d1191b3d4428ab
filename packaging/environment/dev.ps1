# What dev.cmd runs. Arguments are read from $args, so that PowerShell leaves those of breakeven-cli alone.
$ErrorActionPreference = 'Stop'
$root = [IO.Path]::GetFullPath((Join-Path $PSScriptRoot '../..'))
. (Join-Path $PSScriptRoot 'environment.ps1')

function Invoke-Build([string]$preset, [string[]]$targets, [string]$variant, [string]$left_out) {
  $folder = Join-Path $root "build/$preset"
  $stamp = Join-Path $folder '.environment'
  $key = [IO.File]::ReadAllText((Join-Path $env:CONDA_PREFIX '.packages')) + " $left_out"
  if (-not (Test-Path -LiteralPath $stamp) -or [IO.File]::ReadAllText($stamp) -ne $key) {
    Enable-Compiler $variant
    if (Test-Path -LiteralPath $stamp) { Remove-Item -Force -LiteralPath $stamp }
    $library = "$env:CONDA_PREFIX/Library".Replace('\', '/')
    Invoke-Step cmake @('-S', $root, '-B', $folder, '--fresh', '--preset', $preset, "-DCMAKE_PREFIX_PATH=$library", "-DBREAKEVEN_LEFT_OUT=$left_out",
      "-DBREAKEVEN_TEST_PYTHON=$tools/python/python.exe".Replace('\', '/'), "-DBREAKEVEN_DOWNLOADS=$tools/downloads".Replace('\', '/')) 'CMake could not configure the build'
    Get-ChildItem -Force -LiteralPath $folder -Filter '.built-*' | Remove-Item -Force
    [IO.File]::WriteAllText($stamp, $key)
  }
  # The compiler's set-up takes seconds, so it is skipped while no source is newer than the last build.
  $built = Join-Path $folder ".built-$targets"
  $sources = 'app', 'core', 'ui', 'resources', 'tests', 'packaging' | ForEach-Object { Get-ChildItem -Recurse -LiteralPath (Join-Path $root $_) }
  $sources += Get-Item -LiteralPath (Join-Path $root 'CMakeLists.txt')
  if ($preset -eq 'dev' -and (Test-Path -LiteralPath $built) -and -not ($sources | Where-Object LastWriteTime -gt (Get-Item -Force -LiteralPath $built).LastWriteTime)) { return }
  Enable-Compiler $variant
  # A LibTorch source takes up to 2 GB to compile.
  $memory = (Get-CimInstance Win32_ComputerSystem).TotalPhysicalMemory
  $jobs = [Math]::Max(1, [Math]::Min([Environment]::ProcessorCount, [int]($memory / 2GB)))
  Invoke-Step ninja (@('-C', $folder, '-j', $jobs) + $targets) 'the build failed'
  [IO.File]::WriteAllText($built, '')
}

$command = if ($args.Count -gt 0) { $args[0] } else { 'help' }
$rest = @($args | Select-Object -Skip 1)
Invoke-Main {
  switch ($command) {
    { $_ -in 'run', 'cli' } {
      $program = if ($command -eq 'run') { 'breakeven' } else { 'breakeven-cli' }
      Invoke-WhatCanBeBuilt {
        param($variant, $left_out)
        Enable-Environment env $variant mkl.txt
        Invoke-Build dev @($program) $variant $left_out
      }
      Enable-TestPython
      & (Join-Path $root "build/dev/bin/$program.exe") @rest
      Assert-Loaded $program $LASTEXITCODE
      exit $LASTEXITCODE
    }
    { $_ -in 'build', 'test' } {
      Install-Environment python @('python.txt', 'mkl.txt') | Out-Null
      $variant = Get-LibTorchVariant
      Enable-Environment env $variant mkl.txt
      Invoke-Build dev @('all') $variant
      [IO.File]::Delete($left_out_file)
      if ($command -eq 'build') { exit 0 }
      ctest --test-dir (Join-Path $root 'build/dev') --output-on-failure --no-tests=error @rest
      exit $LASTEXITCODE
    }
    'package' {
      # conda-forge builds LibTorch for Windows against MKL only, so every package is split.
      $variant = if ($rest.Count -gt 0 -and $rest[0] -ne 'cpu') { $rest[0] } else { 'mkl' }
      Enable-Environment "package-$variant" $variant mkl.txt
      Invoke-Build package-split @('package') $variant
    }
    { $_ -in 'help', '--help', '-h' } {
      'usage: dev COMMAND', '', '  run              open the window', '  cli ARGS...      run breakeven-cli',
      '  build            build the programs and the tests', '  test [ARGS]      build, then run the tests (ARGS go to ctest)',
      '  package          build the installer and the ZIP into dist'
    }
    default { Fail "unknown command '$command'; dev help lists the commands" 2 }
  }
}
