// Node's modules, or this target's refusal to work without them.
import { node as nodeFor } from '@weft/host-tools';

export function node() {
  return nodeFor('llvm-cpu needs a C compiler');
}
