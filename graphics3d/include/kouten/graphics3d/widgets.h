#pragma once

// The widgets of the library `GUI`. Each is a component, for mountComponent and the rest of gui.h,
// and what the user does with it goes to the handlers of input.h. A side may be 0, as a grid panel
// sets the sizes of its children.

#include <string>

namespace kouten::graphics3d {

int newButton(int x, int y, int width, int height, const std::string& text);

/// One fixed line, and one that the user edits. Ctrl-V pastes, and there is no selection.
int newTextLabel(int x, int y, int width, int height, const std::string& text);
int newTextField(int x, int y, int width, int height, const std::string& text);

int newCheckBox(int x, int y, int width, int height, const std::string& text, bool is_on);

/// The first runs from 0 to 1, and the last stops only at whole numbers.
int newHorizontalSlider(int x, int y, int width, int height, double value);
int newHorizontalSlider(int x, int y, int width, int height, double value, double min, double max);
int newHorizontalSlider(int x, int y, int width, int height, int value, int min, int max);

/// Lays its children out row by row, in the order in which they were mounted. It gains rows if they
/// do not fit. With 0 columns, it has as many as they need.
int newGridPanel(int x, int y, int width, int height, const std::string& title, int rows,
                 int columns);

/// A slider's value, a check box's state, or what the text of any other widget says. Setting one
/// calls no handler, and holds a slider to its range.
int getComponentInt(int widget);
double getComponentFloat(int widget);
bool getComponentBool(int widget);
void setComponentInt(int widget, int value);
void setComponentFloat(int widget, double value);
void setComponentBool(int widget, bool value);

/// In pixels, from 1 to 2048; 13 at first.
void setComponentFontSize(int widget, int size);

}  // namespace kouten::graphics3d
