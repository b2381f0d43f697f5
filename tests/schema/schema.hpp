#pragma once

#include <string>

namespace trowel::script {

/// Every operation with its fields, and the fields of a part and of an area, as JSON. `./dev generate` makes the
/// TypeScript types from this, and a test checks the manual against it.
[[nodiscard]] std::string schema_json();

}  // namespace trowel::script
