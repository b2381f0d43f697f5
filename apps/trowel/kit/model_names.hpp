#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace trowel::app {

/// The file's name up to its first dot, in lower case.
[[nodiscard]] std::string piece_name_for(const std::filesystem::path& file);

/// A label for a name such as `WallHalf` or `wall-half`. Empty for one that reads well as the piece's own name.
[[nodiscard]] std::string label_for(const std::filesystem::path& file);

/// The words of a name such as `wallHalf_02` or `SM-Wall`, in lower case.
class Words {
public:
    explicit Words(std::string_view name);

    /// Whether any of them is one of these, or its plural.
    [[nodiscard]] bool has(std::initializer_list<std::string_view> wanted) const;

private:
    std::vector<std::string> words_;
};

}  // namespace trowel::app
