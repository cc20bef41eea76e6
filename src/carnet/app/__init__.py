"""Operations: what happens, across subjects, when a host reports an event or a person acts."""
