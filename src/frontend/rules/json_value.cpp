#include "frontend/rules/json_value.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "io/print/json_file.hpp"
#include "io/text/characters.hpp"
#include "sluice/error.hpp"

namespace sluice::frontend {
namespace {

using nlohmann::json;

std::string describe(const json& value) {
  if (value.is_string()) return text::shown(value.get_ref<const std::string&>());
  return value.is_array() ? "a list" : value.is_object() ? "an object" : value.dump();
}

}  // namespace

JsonValue JsonValue::parse(const std::string& file_name, std::string_view text) {
  JsonValue root;
  root.file_name_ = file_name;
  std::vector<std::set<std::string>> open_objects;
  const auto check_keys = [&](int, json::parse_event_t event, const json& parsed) {
    if (event == json::parse_event_t::object_start) open_objects.emplace_back();
    if (event == json::parse_event_t::object_end) open_objects.pop_back();
    if (event == json::parse_event_t::key &&
        !open_objects.back().insert(parsed.get<std::string>()).second) {
      root.refuse(fmt::format("one object has the key {} twice", describe(parsed)),
                  "Join the two entries, or remove one.");
    }
    return true;
  };
  try {
    root.value_ = std::make_shared<const json>(
        json::parse(text, check_keys, /*allow_exceptions=*/true, /*ignore_comments=*/true));
  } catch (const json::exception& error) {
    root.refuse(describe_json_error(error),
                "Write JSON, with straight double quotes and no comma after a last item.");
  }
  return root;
}

std::string JsonValue::place() const {
  return path_.empty() ? file_name_ : fmt::format("{}: {}", file_name_, path_);
}

void JsonValue::refuse(const std::string& problem, const std::string& fix) const {
  throw Error(Fault::bad_input, fmt::format("{}: {}", place(), problem), fix);
}

void JsonValue::expect(bool is_right, const std::string& wanted) const {
  if (is_right) return;
  refuse(fmt::format("expected {}, but found {}", wanted, describe(*value_)),
         fmt::format("Write {} there.", wanted));
}

JsonValue JsonValue::inner(const json& value, const std::string& step) const {
  JsonValue found = *this;
  found.value_ = {value_, &value};
  found.path_ += value_->is_array() || path_.empty() ? step : "." + step;
  return found;
}

bool JsonValue::is_text() const { return value_->is_string(); }

std::string JsonValue::text() const {
  expect(is_text(), "text in quotes");
  std::string trimmed(text::trim(value_->get_ref<const std::string&>()));
  expect(!trimmed.empty(), "some text");
  expect(trimmed.find('\0') == std::string::npos, "text without NUL");
  return trimmed;
}

std::uint32_t JsonValue::number() const {
  constexpr auto largest = std::numeric_limits<std::uint32_t>::max();
  expect(value_->is_number_unsigned() && value_->get<std::uint64_t>() <= largest,
         fmt::format("a whole number from 0 to {}", largest));
  return value_->get<std::uint32_t>();
}

bool JsonValue::truth() const {
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::size_t JsonValue::choice(std::span<const char* const> words) const {
  const std::string word = text();
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) {
    refuse("unknown word " + text::shown(word),
           fmt::format("Write one of these: {}.", fmt::join(words, ", ")));
  }
  return found - words.begin();
}

std::vector<JsonValue> JsonValue::items() const {
  if (!value_->is_array()) return {*this};
  std::vector<JsonValue> all;
  for (const json& item : *value_) all.push_back(inner(item, fmt::format("[{}]", all.size())));
  return all;
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
  expect(value_->is_object(), "an object in braces");
  std::vector<std::pair<std::string, JsonValue>> all;
  for (const auto& [key, value] : value_->get_ref<const json::object_t&>()) {
    const std::string shown = text::shown(key);
    all.emplace_back(key, inner(value, shown == '"' + key + '"' ? key : shown));
  }
  return all;
}

void JsonValue::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, value] : members()) {
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    refuse("unknown key " + text::shown(key),
           fmt::format("Use only these keys there: {}.", fmt::join(keys, ", ")));
  }
}

std::optional<JsonValue> JsonValue::find(const std::string& key) const {
  expect(value_->is_object(), "an object in braces");
  const auto found = value_->find(key);
  if (found == value_->end()) return std::nullopt;
  return inner(*found, key);
}

JsonValue JsonValue::at(const std::string& key) const {
  if (const auto found = find(key)) return *found;
  refuse(fmt::format("the key \"{}\" is missing", key), "Add it.");
}

std::vector<JsonValue> JsonValue::items(const std::string& key) const {
  const auto found = find(key);
  return found ? found->items() : std::vector<JsonValue>();
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members(const std::string& key) const {
  const auto found = find(key);
  return found ? found->members() : std::vector<std::pair<std::string, JsonValue>>();
}

}  // namespace sluice::frontend
