:- module(blame,
          [ clause_place/2,     % +Clause, -Place
            last_place/1        % -Place
          ]).

/** <module> Where in a grammar's files something went wrong

A place is [File, Line]. loader.pl names a grammar's files Name/File.
*/

%!  clause_place(+Clause, -Place) is semidet.
%
%   Fails for a clause that is not a grammar's.

clause_place(Clause, [File, Line]) :-
    clause_property(Clause, module(Module)),
    loader:loaded(Module),
    clause_property(Clause, file(Id)),
    clause_property(Clause, line_count(Line)),
    base_name(Id, File).

base_name(Id, File) :-
    file_base_name(Id, Base),
    atom_string(Base, File).

%!  last_place(-Place) is det.
%
%   The directive, or else the innermost clause of a grammar, that was running when
%   the last exception was raised, or [] if none was. Asking forgets it.

last_place(Place) :-
    (   nb_current(blamed, Known)
    ->  Place = Known
    ;   Place = []
    ),
    nb_setval(blamed, []).

% The hook moved and gained an argument in SWI-Prolog 9.1.
:- multifile user:prolog_exception_hook/4, prolog:prolog_exception_hook/5.
:- dynamic user:prolog_exception_hook/4, prolog:prolog_exception_hook/5.

user:prolog_exception_hook(_, _, Frame, _)       :- noted(Frame), fail.
prolog:prolog_exception_hook(_, _, Frame, _, _)  :- noted(Frame), fail.

noted(Frame) :-
    (   loader:loading(Name, _),
        source_location(Id, Line),
        sub_atom(Id, 0, _, _, Name)
    ->  base_name(Id, File),
        Place = [File, Line]
    ;   running(Frame, 50, Place)
    ),
    nb_setval(blamed, Place).

running(Frame, Depth, Place) :-
    (   frame_clause(Frame, Clause),
        clause_place(Clause, Place)
    ->  true
    ;   Depth > 0,
        prolog_frame_attribute(Frame, parent, Parent),
        Less is Depth - 1,
        running(Parent, Less, Place)
    ).

% A limit strikes on a call, before it has chosen a clause.
frame_clause(Frame, Clause) :-
    prolog_frame_attribute(Frame, clause, Clause).
frame_clause(Frame, Clause) :-
    prolog_frame_attribute(Frame, predicate_indicator, Module:Name/Arity),
    loader:loaded(Module),
    functor(Head, Name, Arity),
    current_predicate(Name, Module:Head),
    nth_clause(Module:Head, 1, Clause).
