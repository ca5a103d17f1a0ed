// What a kernel that is built for the CPU and the stand-in for libcuda know of each other.
#pragma once

enum { MOST_LANES = 64, LANE_WORDS = 6 };

typedef unsigned LaneWords[LANE_WORDS];

// Each `line` is the caller's place in the source.
typedef struct {
  unsigned thread, block, threads;
  void (*barrier)(int line);
  // Waits for the rest of the wave, and gives the words that each of its lanes brought.
  const LaneWords *(*gather)(const LaneWords words, int line);
  // Ends the launch with a CUresult, and does not return.
  void (*fail)(int status, const char *fault, int line);
} Machine;

// Exported as `kernel_` and the kernel's name.
typedef struct {
  void (*call)(void **arguments);
  // A letter for each: `r` for a pointer that is only read, `w` for another, and `s` for a scalar.
  const char *parameters;
  unsigned lanes;
  // To be set before a launch.
  const Machine **machine;
  char *shared, *shared_end;
} Kernel;
