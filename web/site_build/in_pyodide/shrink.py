"""A module sheds what only a reader or a type checker needs, and so also imports sooner."""

import ast
from types import CodeType

# This entry of a line table says that the next eight code units are on the same line.
SAME_LINE = bytes([0b1_1101_111, 0])


class WithoutNotes(ast.NodeTransformer):
    """It drops docstrings, the annotations of functions, and imports for the type checker."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        # The text is not empty, since a dataclass would then spend time on making a docstring up.
        return ast.Expr(ast.Constant("-")) if isinstance(node.value, ast.Constant) else node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        if isinstance(node.test, ast.Name) and node.test.id == "TYPE_CHECKING":
            node.body = [ast.copy_location(ast.Pass(), node)]
        return self.generic_visit(node)


def without_line_numbers(code: CodeType) -> CodeType:
    """A traceback then gives the first line of each function."""
    constants = (without_line_numbers(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    lines = SAME_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_consts=tuple(constants), co_linetable=lines)
