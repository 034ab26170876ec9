#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/script/location.h"
#include "app/script/type.h"
#include "app/script/value.h"

namespace kouten::script {

/// A keyword is a Symbol.
enum class TokenKind : std::uint8_t { Name, Symbol, Literal, End };

struct Token {
    TokenKind kind = TokenKind::End;
    Location where;

    /// As it was written.
    std::string text;

    /// Of a literal.
    Base base = Base::Void;
    Value value;
};

/// Cuts valid UTF-8 into tokens, the last of which is End. Throws ScriptError.
std::vector<Token> tokenize(const std::string& file, std::string_view text);

}  // namespace kouten::script
