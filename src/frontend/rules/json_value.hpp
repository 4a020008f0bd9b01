#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace sluice::frontend {

/// A value of a JSON file, which knows where it is. Asking it for what it is not throws an Error.
class JsonValue {
 public:
  /// Allows comments, and refuses a key that one object has twice.
  static JsonValue parse(const std::string& file_name, std::string_view text);

  /// As in "rules.json: rules.leak.sinks[0]".
  std::string place() const;
  [[noreturn]] void refuse(const std::string& problem, const std::string& fix) const;

  bool is_text() const;
  /// Never empty.
  std::string text() const;
  std::uint32_t number() const;
  bool truth() const;
  /// Its index among `words`.
  std::size_t choice(std::span<const char* const> words) const;
  /// A value that is no list counts as a list of one.
  std::vector<JsonValue> items() const;

  std::vector<std::pair<std::string, JsonValue>> members() const;
  void allow_only(std::initializer_list<std::string_view> keys) const;
  std::optional<JsonValue> find(const std::string& key) const;
  JsonValue at(const std::string& key) const;
  /// These two are empty if the key is absent.
  std::vector<JsonValue> items(const std::string& key) const;
  std::vector<std::pair<std::string, JsonValue>> members(const std::string& key) const;

 private:
  JsonValue() = default;
  JsonValue inner(const nlohmann::json& value, const std::string& step) const;
  void expect(bool is_right, const std::string& wanted) const;

  std::shared_ptr<const nlohmann::json> value_;  // shares the ownership of the whole file
  std::string file_name_, path_;
};

}  // namespace sluice::frontend
