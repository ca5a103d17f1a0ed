// SPIRV-Cross includes this, and uses nothing of it.
