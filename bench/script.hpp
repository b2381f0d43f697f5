#pragma once

#include "bots/process.hpp"
#include "samples.hpp"

#include <sstream>

namespace trowel::bench {

/// A benchmark that runs in Node. It prints lines of a name, a colon, a value, and then perhaps how many answers were
/// wrong and how many checked.
class Script {
public:
    explicit Script(std::vector<std::string> arguments) : process_("node", std::move(arguments), {}) {}

    /// They are to be asked for in the order in which it prints them.
    [[nodiscard]] Figure figure(const std::string& name) {
        Figure figure;
        std::istringstream(process_.read_after(name + ": ")) >> figure.value >> figure.wrong >> figure.checked;
        return figure;
    }

    void finish() {
        if (process_.end() != 0) {
            throw std::runtime_error("a benchmark's script failed");
        }
    }

private:
    bots::Process process_;
};

}  // namespace trowel::bench
