// The operations of machine learning that several frontends share, written in the builder's primitives.
export {};
