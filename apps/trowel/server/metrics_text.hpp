#pragma once

#include <cstdint>
#include <format>
#include <string>

namespace trowel::app {

/// Writes Prometheus's text format.
class MetricsText {
public:
    void start(std::string_view name, std::string_view type, std::string_view help) {
        name_ = name;
        text += std::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
    }

    /// `ending` follows the name, and holds any labels.
    void add(auto value, std::string_view ending = "") { text += std::format("{}{} {}\n", name_, ending, value); }

    void add_alone(std::string_view name, std::string_view help, std::uint64_t value) {
        start(name, name.ends_with("_total") ? "counter" : "gauge", help);
        add(value);
    }

    std::string text;

private:
    std::string_view name_;
};

[[nodiscard]] std::string metric_label(std::string_view name, auto value) {
    return std::format("{{{}=\"{}\"}}", name, value);
}

}  // namespace trowel::app
