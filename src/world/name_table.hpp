#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace trowel {

/// Keeps each name once, for as long as it is used. Real builds give thousands of parts the same few.
class NameTable {
public:
    [[nodiscard]] std::uint32_t acquire(const std::string& name);
    void release(std::uint32_t number);
    [[nodiscard]] const std::string& operator[](std::uint32_t number) const { return by_number_[number]->first; }

private:
    struct Use {
        std::uint32_t number = 0;
        std::uint32_t count = 0;
    };
    using Names = std::map<std::string, Use>;

    Names by_name_;
    std::vector<Names::iterator> by_number_;
    std::vector<std::uint32_t> free_numbers_;
};

}  // namespace trowel
