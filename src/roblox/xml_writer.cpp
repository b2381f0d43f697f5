#include "roblox/classes.hpp"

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

std::string element(const std::string& tag, float number) {
    return "<" + tag + ">" + text_of(number) + "</" + tag + ">";
}

std::string elements_of(const glm::vec3& vector) {
    return element("X", vector.x) + element("Y", vector.y) + element("Z", vector.z);
}

std::string elements_of(const glm::mat3& axes) {
    std::string elements;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            elements += element("R" + std::to_string(row) + std::to_string(column), axes[column][row]);
        }
    }
    return elements;
}

/// The text is written straight out, since a tree of elements would take five times the file's memory.
class XmlWriter {
public:
    std::string write(const Document& document) && {
        // Studio takes no declaration.
        line({R"(<roblox version="4">)"});
        for (std::uint32_t index = 0; index < document.instances.size(); ++index) {
            const Instance& instance = document.instances[index];
            close_items_within(instance.parent);
            open_item(index, document.class_of(instance), instance);
        }
        close_items_within(Instance::none);
        line({"</roblox>"});
        return std::move(text_);
    }

private:
    void line(std::initializer_list<std::string_view> words, std::size_t further_in = 0) {
        text_.append(open_items_.size() + further_in, '\t');
        for (const std::string_view word : words) {
            text_ += word;
        }
        text_ += '\n';
    }

    void property(std::string_view type, std::string_view name, std::string_view value) {
        line({"<", type, " name=\"", name, "\">", value, "</", type, ">"}, 2);
    }

    void flag(std::string_view name, bool value) { property("bool", name, value ? "true" : "false"); }

    void open_item(std::uint32_t index, const std::string& class_name, const Instance& instance) {
        open_items_.push_back(index);
        line({"<Item class=\"", class_name, "\" referent=\"RBX", std::to_string(index), "\">"});
        line({"<Properties>"}, 1);
        property("string", "Name", escaped(instance.name));
        if (const PartClass* part_class = find_part_class(class_name)) {
            write_part(instance, part_class->form);
        } else if (kind_of(class_name) == Kind::flag) {
            flag("Value", instance.value);
        }
        line({"</Properties>"}, 1);
    }

    void close_items_within(std::uint32_t parent) {
        for (; !open_items_.empty() && open_items_.back() != parent; open_items_.pop_back()) {
            line({"</Item>"});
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
    std::vector<std::uint32_t> open_items_;
};

}  // namespace

std::string write_xml(const Document& document) {
    return XmlWriter().write(document);
}

}  // namespace trowel::roblox
