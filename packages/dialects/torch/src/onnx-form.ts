// How an ONNX model is written in the torch dialect. The names under `torch.` are those of IREE's importer.

/** The names that the reader of .onnx files writes, and the conversion reads. */
export const onnxForm = {
  /** Starts the name of a `torch.operator`. */
  operatorPrefix: 'onnx.',
  /** Starts the name of each of a node's attributes. */
  attributePrefix: 'torch.onnx.',
  /** On a function: the version of the default domain. */
  opset: 'torch.onnx_meta.opset_version',
  /** On a function: a dictionary of the versions of the other domains. */
  otherOpsets: 'torch.onnx_meta.opset_versions',
  /** On an operator: its domain, unless that is the default one. IREE's importer drops it. */
  domain: 'weft.domain',
  /** On an operator outside the default domain: the names of its subgraphs, some of which may be optional. */
  subgraphs: 'weft.subgraphs',
} as const;
