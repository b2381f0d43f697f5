#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace trowel {

[[nodiscard]] inline std::string with_commas(std::size_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

/// Such as "1 part" or "7,820 parts".
[[nodiscard]] inline std::string count_of(std::size_t count, std::string_view noun) {
    return with_commas(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

/// Such as "a, b and c".
[[nodiscard]] inline std::string list_of(const std::vector<std::string>& items, const char* last_joint = " and ") {
    std::string list;
    for (const std::string& item : items) {
        const char* joint = &item == &items.back() ? last_joint : ", ";
        list += (&item == &items.front() ? "" : joint) + item;
    }
    return list;
}

using Counts = std::map<std::string, std::size_t>;

[[nodiscard]] inline std::vector<std::pair<std::string, std::size_t>> commonest_first(const Counts& counts) {
    std::vector<std::pair<std::string, std::size_t>> entries(counts.begin(), counts.end());
    std::ranges::stable_sort(entries, std::greater(), [](const auto& entry) { return entry.second; });
    return entries;
}

/// What was approximated or left out of a file, in a few lines. The words outlive it.
class ConversionReport {
public:
    /// Of one more of them, as in "3 parts" and the remark.
    void note(std::string_view remark, std::string_view noun = "part") { ++remarks_[{noun, remark}]; }
    void leave_out(std::string_view noun, std::size_t count = 1) { left_out_[noun] += count; }

    [[nodiscard]] std::vector<std::string> lines() const {
        std::vector<std::string> lines;
        lines.reserve(remarks_.size() + 1);
        for (const auto& [words, count] : remarks_) {
            lines.push_back(count_of(count, words.first) + " " + std::string(words.second));
        }
        std::vector<std::string> missing;
        for (const auto& [noun, count] : left_out_) {
            if (count > 0) {
                missing.push_back(count_of(count, noun));
            }
        }
        if (!missing.empty()) {
            lines.push_back(list_of(missing) + " left out");
        }
        return lines;
    }

private:
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> remarks_;
    std::map<std::string_view, std::size_t> left_out_;
};

}  // namespace trowel
