from .table import Operation

OPERATIONS: tuple[Operation, ...] = ()
