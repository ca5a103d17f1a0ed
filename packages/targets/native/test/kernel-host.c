// Reads images from standard input, makes their calls, and writes their memories to standard output: see processors.ts.
// It is built for every test, so it includes no header.
long read(int, void *, unsigned long);
long write(int, const void *, unsigned long);
void *aligned_alloc(unsigned long, unsigned long);

static void *receive(unsigned long size) {
  char *bytes = aligned_alloc(64, size / 64 * 64 + 64);
  for (long done = 0, more; done < size; done += more)
    if ((more = read(0, bytes + done, size - done)) <= 0) return 0;
  return bytes;
}

int main(void) {
  for (struct { int kernel, size, scratch, call_count; } *image; (image = receive(sizeof *image));) {
    struct { int begin, end, previous; } *call = receive(image->call_count * sizeof *call);
    char *memory = receive(image->size);
    for (; image->call_count--; call++)
      weft_kernels[image->kernel](memory, (unsigned *)memory, call->begin, call->end, memory + image->scratch, call->previous);
    for (long done = 0, more; done < image->size; done += more)
      if ((more = write(1, memory + done, image->size - done)) <= 0) return 1;
  }
  return 0;
}
