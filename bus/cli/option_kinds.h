#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

// The kinds of option that command_table.cc is written in.
namespace inputbus::cli {

// CLI11 takes an argument such as [1,2] for a list, and splits it. A NUL at its end, which no argument can
// have, keeps it whole until addValue takes that off again.
inline void keepBracketsWhole(std::vector<std::string>& arguments) {
  for (std::string& argument : arguments) {
    if (argument.starts_with('[') && argument.ends_with(']')) argument += '\0';
  }
}

// An option with one value, which `store` parses. It throws std::invalid_argument to refuse it.
inline CLI::Option* addValue(CLI::App& command, const std::string& name, const std::string& valueName,
                             const std::string& help, std::function<void(const std::string&)> store) {
  const auto storeAll = [name, store = std::move(store)](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) store(value.substr(0, value.find('\0')));
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(name, error.what());
    }
    return true;
  };
  return command.add_option(name, storeAll, help)->type_name(valueName)->take_all();
}

// The same, for a value that `parse` returns.
template <class Target, class Parse>
CLI::Option* addValue(CLI::App& command, const std::string& name, const std::string& valueName,
                      const std::string& help, Target& target, Parse parse) {
  return addValue(command, name, valueName, help,
                  [&target, parse](const std::string& text) { target = parse(text); });
}

template <class Target>
CLI::Option* addText(CLI::App& command, const std::string& name, const std::string& valueName,
                     const std::string& help, Target& target) {
  return addValue(command, name, valueName, help, target, std::identity());
}

inline CLI::Option* addFlag(CLI::App& command, const std::string& name, const std::string& help,
                            bool& target) {
  return command.add_flag_callback(
      name, [&target] { target = true; }, help);
}

// Any number of positional arguments, each kept as it was typed.
inline CLI::Option* addList(CLI::App& command, const std::string& name, const std::string& help,
                            std::vector<std::string>& target) {
  return addValue(command, name, "", help, [&target](const std::string& text) { target.push_back(text); })
      ->expected(1, -1)
      ->allow_extra_args();
}

// An option that may be repeated.
inline CLI::Option* addEach(CLI::App& command, const std::string& name, const std::string& valueName,
                            const std::string& help, std::vector<std::string>& target) {
  return addValue(command, name, valueName, help + "; may be repeated",
                  [&target](const std::string& text) { target.push_back(text); });
}

}  // namespace inputbus::cli
