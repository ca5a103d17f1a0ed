// Makes a thread's accesses to memory as wide as their alignment is known to allow: bytes and halves become words, and words
// become vectors of four. So schedules write plain scalar code for a few neighbouring elements, whatever their layout.

import { blocksOf, statementsIn, type Block, type KernelFunction, type Store, type Value } from '../ir.ts';
import { Rewriter } from '../rewriter.ts';
import { splitOffset } from '../simplify.ts';
import { bitWidth, type LaneType } from '../types.ts';
import { trailingZerosIn } from './alignment.ts';

/**
 * Afterwards every load is of words, and may take in the rest of an aligned 16 bytes. Stores of bytes and halves are left
 * only where a thread does not fill a word. The function must load and store no vectors and no 64-bit values.
 */
export function mergeAccesses<F extends KernelFunction>(source: F): F {
  return new WordsToVectors(new FieldsToWords(source).run()).run();
}

/** Accesses to one aligned run of elements, between which no other access could change or see them. */
interface Group {
  readonly isStore: boolean;
  /** The run starts at the sum of these. */
  readonly variable: Value | undefined;
  readonly start: number;
  /** By their place in the run. */
  readonly members: (Value | Store | undefined)[];
  last?: Value | Store;
}

abstract class Merger<F extends KernelFunction> extends Rewriter<F> {
  private readonly groups = new Map<Value | Store, Group>();
  private readonly merged = new Map<Group, Value>();
  private readonly zerosOf = trailingZerosIn(this.source);

  /** How many elements of this type make one access. */
  protected abstract runOf(type: LaneType): number;

  override run(): F {
    const statements = [...statementsIn(this.source.body)];
    const written = new Set(statements.flatMap((statement) => (statement.kind === 'store' ? [statement.pointer] : [])));
    this.findGroups(this.source.body, written);
    return super.run();
  }

  /** The group of a load, if it has one, with the load's place in it and the value that `load` makes once for them all. */
  protected mergedLoad(value: Value, least: number, load: (start: Value) => Value): [Value, number] | undefined {
    const group = this.groups.get(value);
    if (!group || group.members.filter(Boolean).length < least) return undefined;
    const whole = this.merged.get(group) ?? load(this.startOf(group));
    this.merged.set(group, whole);
    return [whole, splitOffset(value.operands[1])[1] - group.start];
  }

  /** Whether a store is one of a whole run. At the last of them, `store` is called with the elements. */
  protected mergeStore(statement: Store, store: (start: Value, elements: Value[]) => void): boolean {
    const group = this.groups.get(statement);
    if (!group || group.members.includes(undefined)) return false;
    const values = (group.members as Store[]).map(({ value }) => value);
    if (group.last === statement) store(this.startOf(group), this.map(values));
    return true;
  }

  private startOf({ variable, start }: Group): Value {
    return variable ? this.b.add(this.map([variable])[0], start) : this.b.index(start);
  }

  private findGroups({ statements }: Block, written: ReadonlySet<Value>): void {
    /** For each pointer, the groups that more accesses may join. */
    const open = new Map<Value, Map<string, Group>>();
    const note = (access: Value | Store, pointer: Value, index: Value, type: LaneType): void => {
      const [isStore, length, [variable, offset]] = ['kind' in access, this.runOf(type), splitOffset(index)];
      const place = offset & (length - 1);
      const key = `${isStore} ${type} ${variable?.id} ${offset - place}`;
      const groups = open.get(pointer) ?? new Map<string, Group>();
      // A load moves up to the first of its group and a store down to the last, so neither may pass another store.
      const continuesStores = groups.has(key) && !groups.get(key)?.members[place];
      const followsStores = groups.values().next().value?.isStore;
      if (isStore ? !continuesStores : followsStores) groups.clear();
      if (length === 1 || (variable && 2 ** this.zerosOf(variable) < length)) return;
      const group: Group = groups.get(key) ?? {
        isStore,
        variable,
        start: offset - place,
        members: Array(length).fill(undefined),
      };
      group.members[place] = group.last = access;
      open.set(pointer, groups.set(key, group));
      this.groups.set(access, group);
    };

    for (const statement of statements) {
      if (statement.kind === 'store') note(statement, statement.pointer, statement.index, statement.value.type);
      else if (statement.kind === 'let') {
        const { op, id, type, operands } = statement.value;
        if (op === 'load' && this.uses[id] > 0) note(statement.value, operands[0], operands[1], type);
      } else if (statement.kind !== 'call') {
        for (const pointer of written) open.delete(pointer);
        for (const block of blocksOf(statement)) this.findGroups(block, written);
      }
    }
  }
}

class FieldsToWords<F extends KernelFunction> extends Merger<F> {
  protected runOf(type: LaneType): number {
    return 32 / bitWidth(type);
  }

  protected override expression(value: Value): Value {
    const { op, type } = value;
    if (op !== 'load' || (type !== 'i8' && type !== 'i16')) return super.expression(value);
    const [{ b }, [pointer, index]] = [this, this.map(value.operands)];
    const load = (at: Value): Value => b.load('i32', pointer, this.wordOf(at, type));
    const [word, place] = this.mergedLoad(value, 1, load) ?? [load(index), b.and(index, this.runOf(type) - 1)];
    const amount = b.mul(place, bitWidth(type));
    return b.convert(b.shrU(word, amount), type);
  }

  protected override store(statement: Store): void {
    const [{ b }, { type }] = [this, statement.value];
    const isMerged = this.mergeStore(statement, (start, fields) => {
      const width = bitWidth(type);
      const moved = fields.map((field, at) => b.shl(b.and(b.convert(field, 'i32'), 2 ** width - 1), at * width));
      const word = moved.reduce((x, y) => b.or(x, y));
      b.store('i32', this.map([statement.pointer])[0], this.wordOf(start, type), word);
    });
    if (!isMerged) super.store(statement);
  }

  /** Keeps a constant term outside the shift, where the next step can see it. */
  private wordOf(index: Value, type: LaneType): Value {
    const [{ b }, run, [variable, offset]] = [this, this.runOf(type), splitOffset(index)];
    if (!variable || offset % run !== 0) return b.shr(index, Math.log2(run));
    return b.add(b.shr(variable, Math.log2(run)), offset / run);
  }
}

class WordsToVectors<F extends KernelFunction> extends Merger<F> {
  protected runOf(type: LaneType): number {
    return bitWidth(type) === 32 ? 4 : 1;
  }

  protected override expression(value: Value): Value {
    const { op, type, operands } = value;
    if (op !== 'load' || type === 'pointer') return super.expression(value);
    const merged = this.mergedLoad(value, 2, (start) => this.b.load(type, this.map(operands)[0], start, 4));
    return merged ? this.b.extract(...merged) : super.expression(value);
  }

  protected override store(statement: Store): void {
    const [{ b }, { type }] = [this, statement.value];
    const isMerged = this.mergeStore(statement, (start, words) => {
      if (type !== 'pointer') b.store(type, this.map([statement.pointer])[0], start, b.pack(words));
    });
    if (!isMerged) super.store(statement);
  }
}
