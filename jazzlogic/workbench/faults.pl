:- module(faults,
          [ undefined/2,        % +G, -Findings
            diagnosed/4,        % +G, +Diagnosis, +Types, -Findings
            place/3,            % +G, +Head, -Place
            barred/3            % +G, +Children, -Places
          ]).

/** <module> Finding the faults of a grammar G, and the clauses that hold them

A finding is [Text, File, Line], or [Text] where no clause is to blame.
*/

:- use_module(library(prolog_codewalk)).

:- dynamic missing/2.           % Predicate, Clause

%!  undefined(+G, -Findings) is det.

undefined(G, Findings) :-
    forall(part(G, Module),
           prolog_walk_code([module(Module), source(false), undefined(trace), on_trace(called)])),
    findall([Text|Place],
            ( retract(missing(Predicate, Clause)),
              blame:clause_place(Clause, Place),
              format(string(Text), "~q is not defined", [Predicate])
            ),
            Findings).

called(_:Goal, _, Where) :-
    functor(Goal, Name, Arity),
    (   Where = clause(Clause)
    ->  assertz(missing(Name/Arity, Clause))
    ;   true
    ).

part(G, Module) :-
    loader:loaded(Module),
    atomic_list_concat([G|_], /, Module).

%!  diagnosed(+G, +Diagnosis, +Types, -Findings) is det.

diagnosed(G, D, Types, Findings) :-
    findall([Text|Place],
            ( D:fault(Types, Head, Format-Arguments),
              format(string(Text), Format, Arguments),
              place(G, Head, Place)
            ),
            Findings).

%!  place(+G, +Head, -Place) is det.
%
%   The place of the last clause for Head in any of G's files, or else [].

place(G, Head, Place) :-
    findall(Each, ( own_clause(G, Head, _, Clause), blame:clause_place(Clause, Each) ), Places),
    last([[]|Places], Place).

own_clause(G, Head, Module:Body, Clause) :-
    part(G, Module),
    current_predicate(_, Module:Head),
    \+ predicate_property(Module:Head, imported_from(_)),
    clause(Module:Head, Body, Clause).

%!  barred(+G, +Children, -Places) is det.
%
%   The places of the clauses of the normal form that bar any of Children, each
%   of which is a redundant/3 goal.

barred(G, Children, Places) :-
    findall(Place,
            ( member(Head, Children),
              own_clause(G, Head, Body, Clause),
              once(Body),
              blame:clause_place(Clause, Place)
            ),
            Places).
