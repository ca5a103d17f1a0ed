// The compiler's flags, as it declares them. They are known once any page's compiler has loaded.
import { signal } from '@preact/signals';
import type { Option } from '@weft/ir-core';
import type { compilerChannel } from '../work/channels.ts';
import type { Report } from '../work/messages.ts';

export const declarations = signal<readonly Option[]>();

export async function learnDeclarations(channel: ReturnType<typeof compilerChannel>, report: Report): Promise<void> {
  declarations.value ??= await channel.call('describe', undefined, report);
}
