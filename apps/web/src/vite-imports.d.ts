// The types of Vite's `?raw`, `?inline` and `?worker&url` imports.
/// <reference types="vite/client" />
