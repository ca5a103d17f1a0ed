// The numbers of the instructions and enumerants that kernels use, from the SPIR-V and GLSL.std.450 specifications.

/** An operand, as assembly text and as words. */
export interface Token {
  readonly text: string;
  readonly words: readonly number[];
}

function enumerants<Name extends string>(numbers: Record<Name, number>): Record<Name, Token> {
  const tokens = Object.entries<number>(numbers).map(([text, number]) => [text, { text, words: [number] }]);
  return Object.fromEntries(tokens) as Record<Name, Token>;
}

export const OPCODES = {
  ...{ Name: 5, Extension: 10, ExtInstImport: 11, ExtInst: 12, MemoryModel: 14, EntryPoint: 15, ExecutionMode: 16 },
  ...{ Capability: 17, TypeVoid: 19, TypeBool: 20, TypeInt: 21, TypeFloat: 22, TypeVector: 23, TypeArray: 28 },
  ...{ TypeRuntimeArray: 29, TypeStruct: 30, TypePointer: 32, TypeFunction: 33 },
  ...{ ConstantTrue: 41, ConstantFalse: 42, Constant: 43 },
  ...{ Function: 54, FunctionParameter: 55, FunctionEnd: 56, FunctionCall: 57 },
  ...{ Variable: 59, Load: 61, Store: 62, AccessChain: 65, Decorate: 71, MemberDecorate: 72 },
  ...{ CompositeConstruct: 80, CompositeExtract: 81 },
  ...{ ConvertFToU: 109, ConvertFToS: 110, ConvertSToF: 111, ConvertUToF: 112 },
  ...{ UConvert: 113, SConvert: 114, FConvert: 115, Bitcast: 124 },
  ...{ FNegate: 127, IAdd: 128, FAdd: 129, ISub: 130, FSub: 131, IMul: 132, FMul: 133 },
  ...{ UDiv: 134, SDiv: 135, FDiv: 136, UMod: 137 },
  ...{ LogicalEqual: 164, LogicalNotEqual: 165, LogicalOr: 166, LogicalAnd: 167, Select: 169 },
  ...{ IEqual: 170, INotEqual: 171, ULessThan: 176, SLessThan: 177, ULessThanEqual: 178, SLessThanEqual: 179 },
  ...{ FOrdEqual: 180, FUnordNotEqual: 183, FOrdLessThan: 184, FOrdLessThanEqual: 188 },
  ...{ ShiftRightLogical: 194, ShiftRightArithmetic: 195, ShiftLeftLogical: 196 },
  ...{ BitwiseOr: 197, BitwiseXor: 198, BitwiseAnd: 199, Not: 200, BitCount: 205 },
  ...{ ControlBarrier: 224, AtomicAnd: 240, AtomicOr: 241 },
  ...{ LoopMerge: 246, SelectionMerge: 247, Label: 248, Branch: 249, BranchConditional: 250 },
  ...{ Return: 253, ReturnValue: 254, GroupNonUniformShuffleXor: 346 },
};

export type Opcode = keyof typeof OPCODES;

export const Glsl = enumerants({
  ...{ RoundEven: 2, Trunc: 3, FAbs: 4, Floor: 8, Ceil: 9, Exp2: 29, InverseSqrt: 32 },
  ...{ UMin: 38, SMin: 39, UMax: 41, SMax: 42, Fma: 50, FindILsb: 73, FindUMsb: 75 },
});

export const Capability = enumerants({
  ...{ Shader: 1, Float16: 9, Float64: 10, Int64: 11, GroupNonUniform: 61, GroupNonUniformShuffle: 65 },
  ...{ StorageBuffer16BitAccess: 4433, StorageBuffer8BitAccess: 4448 },
  ...{ DenormPreserve: 4464, SignedZeroInfNanPreserve: 4466, RoundingModeRTE: 4467 },
});

export const Mode = enumerants({
  ...{ LocalSize: 17, DenormPreserve: 4459, SignedZeroInfNanPreserve: 4461, RoundingModeRTE: 4462 },
});

export const Storage = enumerants({ Input: 1, Workgroup: 4, Function: 7, PushConstant: 9, StorageBuffer: 12 });

export const Decoration = enumerants({
  ...{ Block: 2, ArrayStride: 6, BuiltIn: 11, Aliased: 20, Coherent: 23, NonWritable: 24 },
  ...{ Binding: 33, DescriptorSet: 34, Offset: 35, NoContraction: 42 },
});

export const BuiltIn = enumerants({
  ...{ NumWorkgroups: 24, WorkgroupId: 26, LocalInvocationIndex: 29 },
  ...{ SubgroupSize: 36, SubgroupId: 40, SubgroupLocalInvocationId: 41 },
});

export const { None, Logical, GLSL450, GLCompute } = enumerants({ None: 0, Logical: 0, GLSL450: 1, GLCompute: 5 });

/** These are operands of constants, and not enumerants. */
export const SCOPE = { device: 1, workgroup: 2, subgroup: 3 };
export const SEMANTICS = { relaxed: 0, acquireRelease: 0x8, buffers: 0x40, workgroup: 0x100 };
