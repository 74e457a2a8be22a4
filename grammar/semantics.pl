:- module(semantics,
          [ anchored/3,         % +Signs, -Points, -Anchored
            modifier/2,         % +Sign, ?Direction
            reduced/2,          % +Expression, -LogicalForm
            path/2,             % +LogicalForm, -Cadences
            motion/3            % ?Predicate, ?Function, ?Offset
          ]).

/** <module> Logical forms, their reduction, and the path that they describe

The lexicon and the combinators write expressions:

    [point(R)]         a tonic on the root R
    lambda(X, Body)    a function, such as lambda(X, leftonto(X))
    F@X                application
    F o G              composition
    F /\ G             coordination
    L ++ M             concatenation

Reduction leaves a function, or a list with a term for each cadence:

    point(R)           the tonic that the cadence ends on
    start(R)           or the piece's first point, for a turnaround
    implied(R)         or a tonic that never sounds
    leftonto(X)        a dominant that resolves to X; rightonto(X) likewise
    and(Fs)@X          the cadences Fs, which all resolve to X
    at(Name, Term)     Term's own point has this name

Every chord that is not a modifier gives one point of the tonal space, named by
the index of its first chord, forward modifiers included.
*/

:- use_module(pitch).
:- use_module(combinators).

%!  motion(?Predicate, ?Function, ?Offset) is nondet.
%
%   A tension point with this function lies at Offset from its resolution.

motion(leftonto,   d,  ( 1, 0)).
motion(rightonto,  s,  (-1, 0)).

%!  anchored(+Signs, -Points, -Anchored) is det.
%
%   For the lexical Signs of a piece, Points names the point that each chord
%   belongs to, and Anchored has those names written into the logical forms.

anchored(Signs, Points, Anchored) :-
    belonging(Signs, 0, 0, 0, Points),
    maplist(anchored_sign, Signs, Points, Anchored).

belonging([], _, _, _, []).
belonging([Sign|Signs], Index, Previous, Coming, [Point|Points]) :-
    Next is Index + 1,
    (   modifier(Sign, forward)
    ->  Point = Coming,
        belonging(Signs, Next, Previous, Coming, Points)
    ;   (   modifier(Sign, backward)
        ->  Point = Previous
        ;   Point = Coming
        ),
        belonging(Signs, Next, Point, Next, Points)
    ).

%!  modifier(+Sign, ?Direction) is semidet.
%
%   A modifier means nothing of its own, and so gives no point.

modifier(_/_ : lambda(X, Y), forward)   :- X == Y.
modifier(_\_ : lambda(X, Y), backward)  :- X == Y.

anchored_sign(Category : Form, Point, Category : Anchored) :-
    anchored_form(Form, Point, Anchored).

anchored_form(X, _, Y),                 var(X)  => Y = X.
anchored_form(lambda(X, Body), P, Form)         => Form = lambda(X, At), anchored_form(Body, P, At).
anchored_form([Term], P, Form)                  => Form = [at(P, Term)].
anchored_form(Term, P, Form)                    => Form = at(P, Term).

%!  reduced(+Expression, -LogicalForm) is det.

reduced([Term|Terms], Form)  => Form = [Term|Terms].
reduced(L ++ M, Form)        => concatenated(L ++ M, Form, []).
reduced(F @ X, Form)         => reduced(X, Argument), applied(F, Argument, Form).
reduced(F /\ G, Form)        => Form = and(Conjuncts), conjuncts(F /\ G, Conjuncts, []).
reduced(Function, Form)      => Form = lambda(X, Body), applied(Function, X, Body).

% A function of a list applies to the list's first item.
applied(F, [X|Xs], Form)           => Form = [Y|Xs], applied(F, X, Y).
applied(lambda(V, Body), X, Form)  => copy_term(lambda(V, Body), lambda(X, Form)).
applied(F o G, X, Form)            => applied(G, X, Y), applied(F, Y, Form).
applied(F /\ G, X, Form)           => Form = Both@X, reduced(F /\ G, Both).

concatenated(L ++ M, Terms, Rest)  => concatenated(L, Terms, Ms), concatenated(M, Ms, Rest).
concatenated(List, Terms, Rest)    => reduced(List, Items), append(Items, Rest, Terms).

% Coordinations of coordinations flatten.
conjuncts(F /\ G, Fs, Rest)        => conjuncts(F, Fs, Gs), conjuncts(G, Gs, Rest).
conjuncts(Function, Fs, Rest)      => Fs = [F|Rest], reduced(Function, F).

%!  path(+LogicalForm, -Cadences) is det.
%
%   The path through the tonal space and the dependencies of a whole piece, as a
%   cadence(Goal, Points) for each term of its anchored logical form. Goal is the
%   point(R), start(R) or implied(R) that the cadence ends on, and a point is
%
%       point(Name, (X, Y), Function, Head, Label)
%
%   Head names the point that it depends on, or is `none`. Label is the
%   predicate of a tension point, and the pitch class of a tonic.

path(Form, Cadences) :-
    copy_term(Form, Terms),
    foldl(placed, Terms, Cadences, none, _).

% A cadence is laid out round its goal, and then moved to where it starts.
placed(Term, cadence(Goal, Points), Before, Root-Shift) :-
    phrase(laid_out(Term, _-First, Goal), Relative),
    arg(1, Goal, Root),
    pitch_class(First, Semitones),
    above(Root, Semitones, FirstRoot),
    cadence_start(Before, FirstRoot, Start),
    sum(Shift, First, Start),
    maplist(shifted(Shift), Relative, Points).

% The piece starts in the block at the origin. After a tonic, the path moves to
% the nearest point of the next pitch class.
cadence_start(none, Root, Start) :-
    in_block(Root, Start).
cadence_start(Tonic-Place, Root, Start) :-
    interval(Tonic, Root, Semitones),
    nearest(Semitones, Move),
    sum(Place, Move, Start).

%   laid_out(+Term, -First, -Goal)//
%
%   The points of Term, of which the first is First = Name-Place.

laid_out(at(Name, Term), First, Goal) -->
    named(Term, Name, First, Goal).
laid_out(start(R), 0-(0,0), start(R)) -->
    [].
laid_out(implied(R), none-(0,0), implied(R)) -->
    [].
laid_out(shared(Resolution), Resolution, _) -->
    [].
laid_out(and([F|Fs])@X, First, Goal) -->
    { phrase(laid_out(X, Resolution, Goal), Shared, Rest) },
    conjunct(Resolution, F, First),
    foldl(conjunct(Resolution), Fs, _),
    spliced(Shared, Rest).

named(point(R), Name, Name-(0,0), point(R)) -->
    !,
    [point(Name, (0,0), t, none, R)].
named(Tension, Name, Name-Place, Goal) -->
    { Tension =.. [Predicate, X],
      motion(Predicate, Function, Offset)
    },
    [point(Name, Place, Function, Head, Predicate)],
    laid_out(X, Head-Resolution, Goal),
    { sum(Resolution, Offset, Place) }.

conjunct(Resolution, lambda(shared(Resolution), Body), First) -->
    laid_out(Body, First, _).

spliced(Points, Rest, Points, Rest).

shifted(Shift, point(Name, Place, Function, Head, Label), point(Name, Moved, Function, Head, Label)) :-
    sum(Place, Shift, Moved).

sum((X1, Y1), (X2, Y2), (X, Y)) :-
    plus(X1, X2, X),
    plus(Y1, Y2, Y).
