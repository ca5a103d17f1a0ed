// Integer inputs whose names say what they mean to a transformer, and for which random values would make no sense.
import { integerRange, type TensorSpec } from '@weft/module-format';

interface Role {
  readonly name: RegExp;
  readonly description: string;
  /** By the position along the last axis. */
  valueAt(position: number): number;
}

const ROLES: readonly Role[] = [
  { name: /mask/i, description: 'all ones', valueAt: () => 1 },
  { name: /token_type|segment_id/i, description: 'all zeros', valueAt: () => 0 },
  { name: /position/i, description: '0, 1, 2, …', valueAt: (position) => position },
];

export function roleOf({ name = '', type }: TensorSpec): Role | undefined {
  return integerRange(type) && ROLES.find((role) => role.name.test(name));
}
