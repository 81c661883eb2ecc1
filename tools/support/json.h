#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace hinoki {

/// Keeps its keys in the order given. Code that builds one includes <nlohmann/json.hpp>.
using Json = nlohmann::ordered_json;

/// One line, without its end. What is not UTF-8 becomes U+FFFD.
std::string json_text(const Json& value);
/// The same, with a space after each comma and colon.
std::string spaced_json_text(const Json& value);

/// A JSON string, with its quotes.
std::string json_string(const std::string& text);
std::string json_array(const std::vector<std::string>& texts);

/// `text`, with U+FFFD for whatever is not UTF-8.
std::string valid_utf8(const std::string& text);

/// Reads an array of flat objects. A value that is not a string comes as its JSON text.
std::vector<std::map<std::string, std::string>> parse_json_records(const std::string& text);

}  // namespace hinoki
