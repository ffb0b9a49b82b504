#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bus/cli/commands/option_values.h"

// The kinds of option that the commands are described with. `valueName` stands for the value in the help.
namespace inputbus::cli {

// `store` gets each value that is given, and throws CLI::ValidationError to refuse it.
inline CLI::Option* addValue(CLI::App& command, const std::string& name, const std::string& valueName,
                             const std::string& help, const std::function<void(std::string)>& store) {
  return command.add_option(name, CLI::callback_t(), help)->type_name(valueName)->each(store);
}

// The same, for a value that `parse` returns. By default it is the text itself.
template <class Target, class Parse = std::identity>
CLI::Option* addValue(CLI::App& command, const std::string& name, const std::string& valueName,
                      const std::string& help, Target& target, Parse parse = {}) {
  return addValue(command, name, valueName, help,
                  [&target, parse](const std::string& text) { target = parse(text); });
}

// A decimal number that passes `check`, such as a CLI::Range.
template <class Target>
CLI::Option* addNumber(CLI::App& command, const std::string& name, const std::string& valueName,
                       const std::string& help, Target& target, CLI::Validator check = {}) {
  using Number = typename decltype(std::optional(target))::value_type;
  // CLI11 alone reads 010 as 8 and -1 as the largest unsigned number, and finds NaN in any range.
  const auto asDecimal = [](const std::string& text) { return fmt::to_string(parseNumber<Number>(text)); };
  return command.add_option(name, target, help)
      ->type_name(valueName)
      ->transform(asDecimal)
      ->check(check.description(""));
}

// An option that may be repeated.
inline CLI::Option* addEach(CLI::App& command, const std::string& name, const std::string& valueName,
                            const std::string& help, std::vector<std::string>& target) {
  return addValue(command, name, valueName, help + "; may be repeated",
                  [&target](const std::string& text) { target.push_back(text); });
}

// Any number of positional arguments, each kept as it was typed.
inline CLI::Option* addList(CLI::App& command, const std::string& name, const std::string& help,
                            std::vector<std::string>& target) {
  // CLI11 splits an argument such as [1,2] if it counts as extra. So none does.
  constexpr int kAll = CLI::detail::expected_max_vector_size;
  return command.add_option(name, target, help)
      ->type_name("")
      ->expected(kAll, kAll)
      ->allow_extra_args(false)
      ->take_all();
}

}  // namespace inputbus::cli
