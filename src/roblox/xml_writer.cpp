#include "roblox/child_properties.hpp"
#include "roblox/classes.hpp"
#include "roblox/writers.hpp"

#include <charconv>

namespace trowel::roblox {
namespace {

std::string escaped(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool is_plain = code >= ' ' && letter != '<' && letter != '>' && letter != '&';
        safe += is_plain ? std::string(1, letter) : "&#" + std::to_string(code) + ";";
    }
    return safe;
}

/// The fewest digits that give the same float back.
std::string text_of(float number) {
    std::array<char, 32> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number + 0.0F).ptr};
}

void append_element(std::string_view tag, float number, std::string& text) {
    text.append("<").append(tag).append(">").append(text_of(number)).append("</").append(tag).append(">");
}

std::string elements_of(const glm::vec3& vector) {
    std::string elements;
    append_element("X", vector.x, elements);
    append_element("Y", vector.y, elements);
    append_element("Z", vector.z, elements);
    return elements;
}

std::string elements_of(const glm::mat3& axes) {
    std::string elements;
    int index = 0;
    for (const std::string_view tag : {"R00", "R01", "R02", "R10", "R11", "R12", "R20", "R21", "R22"}) {
        append_element(tag, axes[index % 3][index / 3], elements);
        ++index;
    }
    return elements;
}

class XmlWriter final : public InstanceWriter {
public:
    // Studio takes no declaration.
    XmlWriter() { line({R"(<roblox version="4">)"}); }

    void open(std::string_view class_name, const Instance& instance, std::string& file) override {
        ++depth_;
        line({"<Item class=\"", class_name, "\" referent=\"RBX", std::to_string(count_++), "\">"});
        line({"<Properties>"}, 1);
        property("string", "Name", escaped(instance.name));
        if (const PartClass* part_class = find_part_class(class_name)) {
            write_part(instance, part_class->form);
        } else {
            write_child(class_name, instance);
        }
        line({"</Properties>"}, 1);
        flush_to(file);
    }

    void close(std::string& file) override {
        line({"</Item>"});
        --depth_;
        flush_to(file);
    }

    void finish(std::string& file) override {
        line({"</roblox>"});
        flush_to(file);
    }

private:
    void flush_to(std::string& file) {
        file += text_;
        text_.clear();
    }

    void line(std::initializer_list<std::string_view> words, std::size_t further_in = 0) {
        text_.append(depth_ + further_in, '\t');
        for (const std::string_view word : words) {
            text_ += word;
        }
        text_ += '\n';
    }

    void property(std::string_view type, std::string_view name, std::string_view value) {
        line({"<", type, " name=\"", name, "\">", value, "</", type, ">"}, 2);
    }

    void flag(std::string_view name, bool value) { property("bool", name, value ? "true" : "false"); }

    void write_value(std::string_view name, bool value) { flag(name, value); }
    void write_value(std::string_view name, float value) { property("float", name, text_of(value)); }
    void write_value(std::string_view name, std::uint32_t value) { property("token", name, std::to_string(value)); }
    void write_value(std::string_view name, std::string_view value) { property("string", name, escaped(value)); }

    void write_value(std::string_view name, WholeSize /*value*/) {
        property("UDim2", name, "<XS>1</XS><XO>0</XO><YS>1</YS><YO>0</YO>");
    }

    void write_value(std::string_view name, Color value) {
        const glm::vec3 shares = glm::vec3(value.red, value.green, value.blue) / 255.0F;
        std::string elements;
        append_element("R", shares.r, elements);
        append_element("G", shares.g, elements);
        append_element("B", shares.b, elements);
        property("Color3", name, elements);
    }

    void write_child(std::string_view class_name, const Instance& instance) {
        for (const ChildProperty& each : child_properties_of(class_name, instance)) {
            std::visit([&](const auto& either) { this->write_value(each.name, either); }, each.value);
        }
    }

    void write_part(const Instance& part, Form form) {
        property("CoordinateFrame", "CFrame", elements_of(part.position) + elements_of(part.axes));
        property("Vector3", "size", elements_of(part.size.value_or(glm::vec3{1})));
        if (form == Form::by_property) {
            property("token", "shape", std::to_string(part.shape));
        }
        property("token", "Material", std::to_string(part.material));
        property("Color3uint8", "Color3uint8", std::to_string(0xFF000000U | part.color.value_or(Color()).rgb()));
        property("float", "Transparency", text_of(part.transparency));
        property("float", "Reflectance", text_of(part.reflectance));
        flag("Anchored", part.anchored);
        flag("CanCollide", part.can_collide);
        for (const std::string_view surface : studded_surfaces) {
            property("token", surface, "0");
        }
    }

    std::string text_;
    std::size_t depth_ = 0;
    std::size_t count_ = 0;
};

}  // namespace

std::unique_ptr<InstanceWriter> make_xml_writer() {
    return std::make_unique<XmlWriter>();
}

}  // namespace trowel::roblox
