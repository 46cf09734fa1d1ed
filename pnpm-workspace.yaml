packages:
  - packages/*
  - examples
  - bench
ignoredBuiltDependencies:
  - classic-level
  - esbuild
