#pragma once

#include "formats/roblox/document.hpp"

#include <map>

namespace trowel::roblox {

[[nodiscard]] bool is_part_class(std::string_view class_name);
[[nodiscard]] bool is_mesh_class(std::string_view class_name);

/// Counts the parts to which each remark applies.
class Account {
public:
    void note(const std::string& remark) { ++counts_[remark]; }
    [[nodiscard]] std::vector<std::string> lines() const;

private:
    std::map<std::string, std::size_t> counts_;
};

/// A Roblox part as one of ours, in the shape that its `mesh` child, if any, draws it. Nothing if it is left out.
[[nodiscard]] std::optional<Part> convert_part(const Document& document, const Instance& instance, const Instance* mesh,
                                               Account& account);

}  // namespace trowel::roblox
