#pragma once

#include "roblox/document.hpp"

#include <memory>

namespace trowel::roblox {

/// Encodes instances as they come. Each call appends to `file` whatever can be written so far.
class InstanceWriter {
public:
    virtual ~InstanceWriter() = default;

    /// The instances that follow are its children, until it is closed.
    virtual void open(std::string_view class_name, const Instance& instance, std::string& file) = 0;
    virtual void close(std::string& file) = 0;
    virtual void finish(std::string& file) = 0;
};

/// It keeps nothing of an instance.
[[nodiscard]] std::unique_ptr<InstanceWriter> make_xml_writer();
/// The format goes property by property, so this keeps about 70 bytes of each part, and writes all at the end.
[[nodiscard]] std::unique_ptr<InstanceWriter> make_binary_writer();

}  // namespace trowel::roblox
