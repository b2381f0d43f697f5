// The one place where cgltf itself is compiled.

#define CGLTF_IMPLEMENTATION
#include <cgltf.h>
