#pragma once

// The lines of OBJ and MTL files, without what is only spelling: line endings, blanks, comments
// and continuations.

#include <cstddef>
#include <string>
#include <string_view>

#include "models/src/readers/words.h"

namespace kouten::readers::obj {

enum class Keyword {
    Position,
    TextureCoordinate,
    Normal,
    Face,
    Object,
    Group,
    Smoothing,
    UseMaterial,
    MaterialLibrary,
    LineOrPoint,
    FreeForm,
    Call,

    NewMaterial,
    MaterialColor,
    MaterialNumber,
    MaterialTexture,

    /// Part of the format, but with no bearing on a polygon model.
    Irrelevant,
    Unknown
};

struct Statement {
    Keyword keyword = Keyword::Unknown;

    /// The keyword as it is written.
    std::string_view word;

    /// The rest, trimmed and on one line.
    std::string_view arguments;

    /// Where it starts, counted from 1.
    std::size_t line = 0;

    bool follows_byte_order_mark = false;

    /// Whether the file ends in it: before any line ending, or after a continuing backslash.
    bool lacks_line_ending = false;
    bool lacks_continuation = false;
};

class StatementReader {
public:
    /// `ends_file` is false for a piece of a file that more statements follow.
    explicit StatementReader(std::string_view text, std::size_t lines_before = 0,
                             bool ends_file = true);

    /// Null at the end. The statement is valid until the next call.
    const Statement* next();

    std::size_t linesRead() const { return cursor_.line; }

private:
    /// The next place of each rare character is remembered, so that the text is searched once for
    /// it, rather than once a line.
    struct Cursor {
        std::size_t offset = 0;
        std::size_t line = 0;
        std::size_t line_feed = 0;
        std::size_t carriage_return = 0;
        std::size_t hash = 0;
        bool line_has_hash = false;
        bool line_has_ending = false;
    };

    std::size_t find(char character, std::size_t from) const;
    std::size_t findAgain(std::size_t& place, char character) const;
    bool takePlainStatement();
    const Statement* takeAnyStatement();
    std::string_view takeLine();
    std::string_view takeContinuation();
    std::string_view cleaned(std::string_view arguments) const;
    bool isContinued(std::string_view arguments) const;
    void joinContinuations();

    std::string_view text_;
    bool ends_file_;
    Cursor cursor_;
    Statement statement_;
    std::string joined_;
};

/// The first offset from `from` on at which a statement certainly starts, or the text's size.
std::size_t nextStatementStart(std::string_view text, std::size_t from);

}  // namespace kouten::readers::obj
