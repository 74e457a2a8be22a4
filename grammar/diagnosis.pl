:- module(diagnosis,
          [ fault/3,            % +Types, -Clause, -Message
            complaint/2         % +Goal, -Message
          ]).

/** <module> What can be wrong with a lexicon, and with a combination

`jazzlogic grammar check` and `jazzlogic grammar explain` load this file, and a
parse does not. A message is Format-Arguments, as format/2 takes them.
*/

:- use_module(grammar).
:- use_module(combinators).

%!  fault(+Types, -Clause, -Message) is nondet.
%
%   The last clause whose head is Clause is at fault. Types lists every chord
%   type that a chart can have.

fault(Types, Clause, Message) :-
    (   unusable(Clause, Message)
    *-> true
    ;   flaw(Types, Clause, Message)
    ).

% With such a row, no entry can be looked up.
unusable(schema(Name, _, _, Offset, _, _), "the offset of ~w must be a whole number"-[Name]) :-
    schema(Name, _, _, Offset, _, _),
    \+ integer(Offset).

flaw(_, schema(Name, _, _, _, Classes, _), "~w has the unknown class ~q"-[Name, Class]) :-
    schema(Name, _, _, _, Classes, _),
    member(Class, Classes),
    \+ class(Class, _).
flaw(_, schema(Name, _, _, _, Classes, _), "the classes of ~w must be a list, such as [~w]"-[Name, Classes]) :-
    schema(Name, _, _, _, Classes, _),
    \+ is_list(Classes).
flaw(_, schema(Name, _, Kind, _, _, _), "~w has the unknown kind ~q"-[Name, Kind]) :-
    schema(Name, _, Kind, Offset, _, _),
    integer(Offset),
    \+ lexical_sign(Name, 0, _).
flaw(_, schema(Name, _, _, _, _, _), "~w is defined twice"-[Name]) :-
    in_order(Name-_, Name-_).
flaw(_, schema(Name, _, _, _, _, _), "~w has the label ~w, as ~w has"-[Name, Label, Other]) :-
    in_order(Other-Label, Name-Label),
    Other \== Name.
flaw(_, weight(Name, _), "there is no schema ~w to weight"-[Name]) :-
    weight(Name, _),
    \+ schema_label(Name, _).
flaw(_, weight(Name, Factor), "the weight of ~w must be a number, 0 or more"-[Name]) :-
    weight(Name, Factor),
    \+ ( number(Factor), Factor >= 0 ).
flaw(Types, class(Class, Members), "the class ~q has the unknown chord type ~q"-[Class, Type]) :-
    class(Class, Members),
    member(Type, Members),
    \+ memberchk(Type, Types).
flaw(Types, class(_, _), "the chord type ~q has no entry"-[Type]) :-
    member(Type, Types),
    \+ entry(chord(0, Type, [], none), _, _).
flaw(Types, chord_type(_, _, _, _), "the chord type ~q has no row in chord_type/4"-[Type]) :-
    member(Type, Types),
    \+ chord_type(Type, _, _, _).
flaw(_, sign(Kind, _, Sign), Message) :-
    schema(Name, _, Kind, _, _, _),
    once(( between(0, 11, Root), lexical_sign(Name, Root, Sign), unsound(Kind, Sign, Message) )).
flaw(Types, schema(Name, _, _, _, _, _), "~w repeats the entry that ~w gives the chord type ~q"-[Name, Other, Type]) :-
    in_order(Other-_, Name-_),
    Other \== Name,
    once(( lexical_sign(Other, 0, Sign), lexical_sign(Name, 0, Same), Sign =@= Same,
           member(Type, Types),
           forall(member(Each, [Other, Name]), entry(chord(0, Type, [], none), Each, _))
         )),
    \+ synonyms(Other, Name).

% The corpus tells these apart, though both read Bo7 as G.
synonyms('Dim-bII', 'Aug-bII').

in_order(Earlier, Later) :-
    findall(Name-Label, schema(Name, Label, _, _, _, _), Rows),
    append(_, [Earlier|Rest], Rows),
    member(Later, Rest).

unsound(Kind, Category : Form, Message) :-
    (   \+ category(Category)
    ->  Message = "the kind ~q has a malformed category"-[Kind]
    ;   \+ fits(Category, Form, _, _)
    ->  Message = "the logical form of the kind ~q does not fit its category"-[Kind]
    ;   \+ fits(Category, Form, Half, Half)
    ->  Message = "the logical form of the kind ~q disagrees with its category about the root or the function"-[Kind]
    ).

%   fits(+Category, +Form, -Said, -Meant)
%
%   Form has the type of Category. Said is where Category starts, and Meant is
%   where Form does.

fits(A - _, [Term], A, Meant) :-
    starts(Term, _, none, Meant).
fits(A / onto(R^_), lambda(X, Body), A, Meant) :-
    X \== Body,
    starts(Body, X, R^_, Meant).
fits(R^F / S^_, lambda(X, Y), R^F, S^F) :-
    X == Y.
fits(Z \ B, lambda(X, Y), Z, B) :-
    X == Y.

starts(Term, X, Resolution, Half), var(Term)  => Term == X, Half = Resolution.
starts(point(R), _, Resolution, Half)         => Resolution == none, Half = R^t.
starts(Tension, X, Resolution, Half)          =>
    Tension =.. [Predicate, Inner],
    motion(Predicate, Function, Offset),
    starts(Inner, X, Resolution, Below^_),
    pitch_class(Offset, Semitones),
    above(Below, Semitones, Root),
    Half = Root^Function.

%!  complaint(+Goal, -Message) is semidet.
%
%   Why a combinator does not apply, where Goal is the part of it that fails.
%   Two places in its head that must be alike, and are not, fail as Left = Right.

complaint(satisfies(Half, onto(Need)), Message) :-
    !,
    complaint(satisfies(Half, Need), Message).
complaint(satisfies(R^F, S^Fs), "the ~w does not match: ~w is needed, and ~w follows"-[Part, Needed, Found]) :-
    ( R == S -> Part = function ; Part = root ),
    category_text(S^Fs, Needed),
    category_text(R^F, Found).
complaint(X = Y, "the ~w does not match: ~w on the left, ~w on the right"-[Part, Left, Right]) :-
    part(X, Part, Left),
    part(Y, Part, Right).
complaint([] \== [], "no function will do for both"-[]).

part(Root^Function, "root or function", Text) :-
    category_text(Root^Function, Text).
part(Function, function, Text) :-
    function_text(Function, Text).
part(Root, "root that they wait for", Text) :-
    integer(Root),
    category_text(Root^t, Half),
    split_string(Half, "^", "", [Text|_]).
