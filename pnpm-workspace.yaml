packages:
  - apps/*
  - examples/*
  - packages/*
  - packages/*/*
  - tools
