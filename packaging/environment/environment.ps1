# Creates and activates the project's conda-forge environments on Windows. Loaded by dev.ps1, which sets $root.
# environment.sh does the same on Linux and macOS, from the same package lists. Written for Windows PowerShell 5.1.

$lists = Join-Path $root 'packaging/environment'
$tools = Join-Path $root '.dev'

function Say([string]$text) { [Console]::Error.WriteLine($text) }
function Fail([string]$text, [int]$status = 1) {
  Say "error: $text"
  exit $status
}

# Runs a program with its output on standard error, which keeps "dev cli" pipeable.
function Invoke-Step([string]$program, [string[]]$arguments, [string]$complaint) {
  & $program @arguments | ForEach-Object { Say $_ }
  if ($LASTEXITCODE -ne 0) { Fail $complaint }
}

# cpu, cuda12 or cuda13, by the rule of environment.sh.
function Get-LibTorchVariant {
  if ($env:BREAKEVEN_TORCH) { return $env:BREAKEVEN_TORCH }
  if (-not (Get-Command nvidia-smi -ErrorAction SilentlyContinue)) { return 'cpu' }
  $driver = 0
  $oldest = 99.0
  foreach ($line in (nvidia-smi '--query-gpu=driver_version,compute_cap' '--format=csv,noheader')) {
    if ($line -match '^(\d+)[\d.]*, *(\d+\.\d+)' -and [double]$Matches[2] -ge 5) {
      $driver = [int]$Matches[1]
      $oldest = [Math]::Min($oldest, [double]$Matches[2])
    }
  }
  if ($driver -ge 580 -and $oldest -ge 7.5) { 'cuda13' } elseif ($driver -ge 525) { 'cuda12' } else { 'cpu' }
}

function Get-Micromamba([string]$program) {
  $release = 'https://github.com/mamba-org/micromamba-releases/releases/latest/download'
  if ($env:BREAKEVEN_MICROMAMBA_RELEASE) { $release = $env:BREAKEVEN_MICROMAMBA_RELEASE }
  $address = "$release/micromamba-win-64"
  Say "Fetching micromamba from $address"
  New-Item -ItemType Directory -Force $tools | Out-Null
  try {
    $client = New-Object Net.WebClient
    $client.DownloadFile($address, "$program.part")
    $expected = $client.DownloadString("$address.sha256").Trim()
  } catch {
    Fail "could not download $address; install micromamba or conda and try again"
  }
  $actual = (Get-FileHash -Algorithm SHA256 -LiteralPath "$program.part").Hash
  if ($actual -ne $expected) {
    Remove-Item -LiteralPath "$program.part"
    Fail "the micromamba download has SHA-256 $actual, but its release lists $expected; try again"
  }
  Move-Item -LiteralPath "$program.part" $program
}

# Only real programs: a batch file would read the < and > of version ranges as redirections.
function Find-Installer {
  foreach ($name in $env:MAMBA_EXE, 'micromamba', 'mamba', $env:CONDA_EXE, 'conda') {
    if (-not $name) { continue }
    $found = Get-Command $name -CommandType Application -ErrorAction SilentlyContinue | Where-Object Extension -ne '.bat'
    if ($found) { return @($found)[0].Source }
  }
  $program = Join-Path $tools 'micromamba.exe'
  $env:MAMBA_ROOT_PREFIX = Join-Path $tools 'packages'
  if (-not (Test-Path -LiteralPath $program)) { Get-Micromamba $program }
  $program
}

# Makes $tools/NAME hold those lists' packages, and returns its folder.
function Install-Environment([string]$name, [string[]]$files) {
  $prefix = Join-Path $tools $name
  $packages = @($files | ForEach-Object { Get-Content -LiteralPath (Join-Path $lists $_) } | Where-Object { $_ -match '^[^#]' })
  $stamp = Join-Path $prefix '.packages'
  $key = "$prefix $packages"
  if ((Test-Path -LiteralPath $stamp) -and [IO.File]::ReadAllText($stamp) -eq $key) { return $prefix }
  $installer = Find-Installer
  Say "Installing packages from conda-forge into $prefix. This happens once."
  if (Test-Path -LiteralPath $prefix) { Remove-Item -Recurse -Force -LiteralPath $prefix }
  Invoke-Step $installer (@('create', '--yes', '--quiet', '--prefix', $prefix, '--override-channels', '--channel', 'conda-forge') + $packages) `
    'the packages could not be installed; check the network and the free disk space, then try again'
  [IO.File]::WriteAllText($stamp, $key)
  $prefix
}

# Takes over the variables of Visual Studio's developer prompt. That takes seconds, so it waits until something must be built.
function Enable-Compiler {
  if ($env:VCToolsInstallDir) { return }
  $vswhere = "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe"
  $studio = if (Test-Path $vswhere) { & $vswhere -latest -products * -requires Microsoft.VisualStudio.Component.VC.Tools.x86.x64 -property installationPath }
  if (-not $studio) {
    Fail ("Microsoft's C++ build tools are missing; install them with: winget install Microsoft.VisualStudio.2022.BuildTools " +
      '--override "--passive --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended"')
  }
  foreach ($line in (cmd /c call "$studio\VC\Auxiliary\Build\vcvars64.bat" '>nul' '&&' set)) {
    if ($line -match '^([^=]+)=(.*)$') { [Environment]::SetEnvironmentVariable($Matches[1], $Matches[2]) }
  }
  $env:CC = $env:CXX = 'cl'
}

function Enable-Environment([string]$name, [string]$variant, [string]$blas) {
  if (-not (Test-Path (Join-Path $lists "libtorch-$variant.txt"))) { Fail "there is no LibTorch variant '$variant'; choose cpu, cuda12 or cuda13" 2 }
  if ($variant -like 'cuda*' -and -not $env:CONDA_OVERRIDE_CUDA) { $env:CONDA_OVERRIDE_CUDA = @{ cuda12 = '12.9'; cuda13 = '13.0' }[$variant] }
  $env:CONDA_PREFIX = Install-Environment $name @('common.txt', 'window.txt', 'win-64.txt', "libtorch-$variant.txt", $blas)
  $env:PATH = "$env:CONDA_PREFIX\Library\bin;$env:CONDA_PREFIX\bin;$env:CONDA_PREFIX;$env:PATH"
  $env:QT_PLUGIN_PATH = "$env:CONDA_PREFIX\Library\lib\qt6\plugins"
}
