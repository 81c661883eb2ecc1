#include "support/json.h"

#include <nlohmann/json.hpp>

namespace hinoki {

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string spaced_json_text(const Json& value) {
  std::string line;
  // The library spaces only indented text. A newline within a string is escaped.
  for (const char each : value.dump(0, ' ', false, Json::error_handler_t::replace)) {
    if (each != '\n') {
      line += each;
    } else if (line.ends_with(',')) {
      line += ' ';
    }
  }
  return line;
}

std::string json_string(const std::string& text) { return json_text(text); }

std::string json_array(const std::vector<std::string>& texts) { return spaced_json_text(texts); }

std::string valid_utf8(const std::string& text) { return Json::parse(json_string(text)); }

std::vector<std::map<std::string, std::string>> parse_json_records(const std::string& text) {
  std::vector<std::map<std::string, std::string>> records;
  for (const Json& object : Json::parse(text)) {
    auto& record = records.emplace_back();
    for (const auto& [key, value] : object.items()) {
      record[key] = value.is_string() ? value.get<std::string>() : value.dump();
    }
  }
  return records;
}

}  // namespace hinoki
