# Hosted runners that are newer than actionlint's own list.
self-hosted-runner:
  labels: [xcode-27, windows-2025-vs2026]
